// Puzzles from screenshots: how often they are read rightly, and the job from start to finish.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { makeScreenshots } from "./screenshots.js";
import { launch, Visit } from "./support.js";

const COUNT = Number(process.env.SLIDESTAR_SCREENSHOTS ?? (process.env.SLIDESTAR_SLOW ? 200 : 40));
const FIRST_SEED = Number(process.env.SLIDESTAR_FIRST_SEED ?? 1);
// Clean pieces that differ by less look the same: it is a speck of a three-hundredth of a piece, or 2% of the range.
const INVISIBLE = 6;

const folder = mkdtempSync(join(tmpdir(), "slidestar-"));
let browser;
let visit;

before(async () => (browser = await launch()));
beforeEach(async () => {
  visit = await Visit.begin(browser, { width: 1100, height: 1000 });
  await visit.open("#picture");
});
afterEach(() => visit.end());
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function upload(name, bytes, file = `${name}.jpg`) {
  writeFileSync(join(folder, file), Uint8Array.from(bytes));
  await visit.page.$$eval(`#${name}-picture canvas`, (old) => old.forEach((canvas) => (canvas.className = "old")));
  await (await visit.page.$(`#${name}-file`)).uploadFile(join(folder, file));
}

async function giveAndFrame(name, { bytes, frame }, file) {
  await upload(name, bytes, file);
  const canvas = await visit.page.waitForSelector(`#${name}-picture canvas:not(.old)`);
  await visit.page.evaluate(() => scrollTo(0, 0));
  const { x, y, scale } = await canvas.evaluate((element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return { x, y, scale: width / element.width };
  });
  for (const [index, corner] of (await visit.page.$$(`#${name}-picture .corner`)).entries()) {
    await visit.drag(await visit.middleOf(corner), [x + scale * frame[2 * index], y + scale * frame[2 * index + 1]]);
  }
}

async function setSide(side) {
  for (const id of ["#picture-width", "#picture-height"]) await visit.page.select(id, String(side));
}

/** By the cell of the finished picture: the screenshot's cell, or -1 for the blank, and whether it is marked. */
async function match(side) {
  await visit.click("#match");
  await visit.page.waitForSelector("#pieces", { visible: true });
  return placedPieces(side);
}

async function placedPieces(side) {
  const names = await visit.page.$$eval("#piece-editor .tile", (tiles) =>
    tiles.map((tile) => tile.getAttribute("aria-label")),
  );
  return names.map((name) => {
    const [, row, column] = name.match(/from row (\d+), column (\d+)/) ?? [];
    return { cell: row ? (row - 1) * side + (column - 1) : -1, isDoubtful: name.endsWith("doubtful") };
  });
}

/** Whether each piece is at a place that looks like its home, and only pieces that look the same count as identical. */
async function isReadRightly(placed, { homes, differences }) {
  const isAtHome = ({ cell }, home) =>
    home === placed.length - 1 ? cell < 0 : cell >= 0 && homes[cell] >= 0 && differences[home][homes[cell]] < INVISIBLE;
  if (!placed.every(isAtHome) || !(await visit.page.$("#use-pieces[aria-disabled=false]"))) return false;
  await visit.click("#use-pieces");
  const goal = new URLSearchParams(await visit.page.evaluate(() => location.hash)).get("goal").split(/[ /]/);
  await visit.page.waitForSelector("#solve-view", { visible: true });
  await visit.click("#views [href='#picture']");
  await visit.page.waitForSelector("#picture-view", { visible: true });
  return goal.every((tile, home) => differences[home][goal.indexOf(tile)] < INVISIBLE);
}

test(`at least 95 in 100 of ${COUNT} screenshots are read rightly, and hardly any wrongly without a doubt`, async (t) => {
  const wrong = [];
  let doubted = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; ++seed) {
    const side = 3 + (seed % 4);
    const shots = await visit.page.evaluate(makeScreenshots, { seed, side, isPhoto: seed % 8 < 4 });
    await setSide(side);
    for (const name of ["puzzle", "finished"]) await giveAndFrame(name, shots[name], `${name}${seed}.jpg`);
    const placed = await match(side);
    const hasDoubt = placed.some((piece) => piece.isDoubtful);
    if (!(await isReadRightly(placed, shots))) wrong.push({ seed, hasDoubt });
    doubted += hasDoubt;
  }
  t.diagnostic(`${COUNT - wrong.length} of ${COUNT} right; ${doubted} with a doubt; wrong: ${JSON.stringify(wrong)}`);
  assert.ok(wrong.length <= 0.05 * COUNT);
  assert.ok(wrong.filter(({ hasDoubt }) => !hasDoubt).length <= Math.ceil(0.01 * COUNT)); // A gap can hide what sets a piece apart.
  assert.ok(doubted <= COUNT / 2); // A doubt about everything would say nothing.
});

test("a flat picture is solved with its look-alikes as identical tiles, and keeps its pieces after Reload", async () => {
  const shots = await visit.page.evaluate(makeScreenshots, { seed: 9, side: 4, isPhoto: false });
  const twins = shots.differences
    .slice(0, -1)
    .filter((row) => row.slice(0, -1).filter((each) => each === 0).length > 1);
  assert.ok(twins.length >= 2);
  for (const name of ["puzzle", "finished"]) await giveAndFrame(name, shots[name]);
  await match(4);
  await visit.click("#use-pieces");
  await visit.expect("#summary", /\d+ moves/);
  await visit.untilAddress(/moves=/);
  const place = new URLSearchParams(await visit.page.evaluate(() => location.hash));
  assert.ok(new Set(place.get("goal").split(/[ /]/)).size < 16);

  const homes = [...shots.homes];
  for (const move of place.get("moves")) {
    const blank = homes.indexOf(-1);
    const next = blank + { U: -4, D: 4, L: -1, R: 1 }[move];
    [homes[blank], homes[next]] = [homes[next], -1];
  }
  assert.ok(homes.every((home, cell) => (cell === 15 ? home < 0 : shots.differences[home][cell] < INVISIBLE)));
  await visit.reload();
  await visit.page.waitForSelector("#board .piece");
});

test("without the finished picture, the pieces are dragged into place", async () => {
  const shots = await visit.page.evaluate(makeScreenshots, { seed: 3, side: 3, isPhoto: true });
  await setSide(3);
  await giveAndFrame("puzzle", shots.puzzle);
  let placed = await match(3);
  assert.equal(placed[shots.homes.indexOf(-1)].cell, -1);
  for (let home = 0; home < 8; ++home) {
    const place = placed.findIndex(({ cell }) => shots.homes[cell] === home);
    if (place !== home) await visit.dragCell("#piece-editor", place, home);
    placed = await placedPieces(3);
  }
  await visit.dragCell("#piece-editor", 0, 1);
  await visit.expect("#pieces-help", /still swapped/);
  await visit.dragCell("#piece-editor", 0, 1);
  await visit.page.waitForSelector("#use-pieces[aria-disabled=false]");
  await visit.click("#use-pieces");
  await visit.expectProved(/the fewest possible/);
  assert.equal(
    await visit.board("#board"),
    shots.homes
      .map((home, cell) => home + 1 + (cell % 3 < 2 ? " " : "/"))
      .join("")
      .slice(0, -1),
  );
});

test("the finished picture of another puzzle makes the pieces doubtful, and the blank can be corrected", async () => {
  await giveAndFrame(
    "puzzle",
    (await visit.page.evaluate(makeScreenshots, { seed: 1, side: 4, isPhoto: true })).puzzle,
  );
  await giveAndFrame(
    "finished",
    (await visit.page.evaluate(makeScreenshots, { seed: 2, side: 4, isPhoto: true })).finished,
  );
  const placed = await match(4);
  assert.ok(placed.filter((piece) => piece.isDoubtful).length >= 12);
  await visit.expect("#pieces-help", /both frames right/);
  await visit.click("#choose-blank");
  await visit.tap("#piece-editor :nth-child(6)");
  assert.equal((await placedPieces(4))[5].cell, -1);
});

/** Black, with a bit for each pixel. */
function hugePng(side) {
  const number = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(side), number(side), Buffer.of(1, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.alloc(side * (side / 8 + 1)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("a huge image and a file that is none are refused, and a large one is taken", async () => {
  await upload("puzzle", hugePng(16_000), "huge.png");
  await visit.expect("#picture-fault", /“huge.png” is too large/);
  await upload("puzzle", Buffer.from("1 2 3"), "<b>.png");
  await visit.expect("#picture-fault", /“<b>.png” is no picture/);
  await upload("puzzle", hugePng(6000), "large.png");
  await visit.page.waitForSelector("#puzzle-picture canvas");
  assert.equal((await match(4)).length, 16);
});
