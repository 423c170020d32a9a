// A real browser in front of the built site. SLIDESTAR_BROWSER is "chromium", the default, or "firefox".
// @ts-nocheck: bench/browser.js imports it, but tests are not typed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { serve } from "../../tools/web/serve.js";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "build/web/site");
export const IS_FIREFOX = process.env.SLIDESTAR_BROWSER === "firefox";
export const PATIENCE = 1000 * Number(process.env.SLIDESTAR_PATIENCE ?? 120);

const CHROMIUM_FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update";

function program(names) {
  return execFileSync("sh", ["-c", `command -v ${names.join(" || command -v ")}`], { encoding: "utf8" }).trim();
}

export function launch({ flags = [], preferences = {} } = {}) {
  if (IS_FIREFOX) {
    const executablePath = program(["firefox-esr", "firefox"]);
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: preferences });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? program(["chromium", "chromium-browser", "google-chrome"]),
    pipe: true,
    protocolTimeout: 10 * PATIENCE,
    args: [...CHROMIUM_FLAGS.split(" "), ...flags, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
  });
}

/** A visitor with a server of their own, which is an origin of its own, and so has nothing stored. */
export class Visit {
  server;
  page;
  failures = [];

  static async begin(browser, { width = 360, height = 640, folder = SITE } = {}) {
    const visit = new Visit();
    visit.server = await serve(folder, 0);
    visit.page = await browser.newPage();
    visit.page.setDefaultTimeout(PATIENCE);
    visit.page.on("pageerror", (error) => visit.failures.push(error.message));
    await visit.page.setViewport({ width, height });
    return visit;
  }

  async open(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.server.address + hash);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  settled() {
    return this.page.waitForFunction(() => document.querySelector("section:not([hidden]), #trouble:not(:empty)"));
  }

  async end() {
    await this.page.close();
    this.server.close();
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  /** Waits until the element's text matches, and returns the match. */
  async expect(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.innerText);
    await this.page.waitForFunction(matches, { polling: 20 }, selector, pattern.source).catch(() => {});
    const text = await this.text(selector);
    assert.match(text, pattern, `${text} (${await this.text("#trouble").catch(() => "")})`);
    return text.match(pattern);
  }

  /** The same for the summary of Solve. A slow machine's proof comes too late to be taken unasked. */
  async expectProved(pattern) {
    await this.page.waitForFunction(
      () => {
        document.querySelector("#use-shorter:not([hidden])")?.click();
        return /fewest possible|is solved/.test(document.getElementById("summary").innerText);
      },
      { polling: 20 },
    );
    return this.expect("#summary", pattern);
  }

  async click(selector) {
    await (await this.page.waitForSelector(selector, { visible: true })).click();
  }

  /** As the eye sees the board, from where its tiles lie. */
  board(selector) {
    return this.page.$eval(selector, (board) => {
      for (const animation of document.getAnimations()) animation.finish();
      const frame = board.getBoundingClientRect();
      const side = board.firstChild.getBoundingClientRect().width / 0.94;
      const count = (pixels) => Math.round(pixels / side);
      const rows = Array.from({ length: count(frame.height) }, () => Array(count(frame.width)).fill(0));
      for (const tile of board.children) {
        const { x, y } = tile.getBoundingClientRect();
        rows[count(y - frame.y)][count(x - frame.x)] = Number(tile.textContent);
      }
      return rows.map((row) => row.join(" ")).join("/");
    });
  }

  async expectBoard(selector, wanted) {
    const deadline = Date.now() + PATIENCE / 4;
    while ((await this.board(selector).catch(() => "")) !== wanted && Date.now() < deadline);
    assert.equal(await this.board(selector), wanted);
  }

  async middleOf(element) {
    await element.evaluate((each) => {
      for (const animation of document.getAnimations()) animation.finish();
      each.scrollIntoView({ block: "nearest" });
    });
    const { x, y, width, height } = await element.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async tap(selector) {
    await this.page.mouse.click(...(await this.middleOf(await this.page.waitForSelector(selector, { visible: true }))));
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  async dragCell(board, cell, other) {
    await this.page.$eval(board, (element) => element.scrollIntoView({ block: "center" }));
    const cells = await this.page.$$(`${board} .tile`);
    await this.drag(await this.middleOf(cells[cell]), await this.middleOf(cells[other]));
  }

  async untilAddress(pattern) {
    await this.page.waitForFunction(
      (source) => new RegExp(source).test(location.hash),
      { polling: 20 },
      pattern.source,
    );
  }
}

export const rowsIn = (text) => text.split("/").map((row) => row.split(" ").map(Number));

/** The test's own replay, which shares nothing with the product's. */
export function after(rows, moves) {
  const board = rows.map((row) => [...row]);
  let y = board.findIndex((row) => row.includes(0));
  let x = board[y].indexOf(0);
  for (const move of moves) {
    const [toX, toY] = [x + (move === "R") - (move === "L"), y + (move === "D") - (move === "U")];
    if (board[toY]?.[toX] === undefined) return null;
    [board[y][x], board[toY][toX]] = [board[toY][toX], 0];
    [x, y] = [toX, toY];
  }
  return board;
}

/** By breadth-first search: for each board, as text, its distance from that goal. */
export function distances(goal, metric = "single") {
  const found = new Map([[goal, 0]]);
  for (const [text, distance] of found) {
    for (const slide of ["U", "D", "L", "R", ...(metric === "multi" ? ["UU", "DD", "LL", "RR"] : [])]) {
      const next = after(rowsIn(text), slide)
        ?.map((row) => row.join(" "))
        .join("/");
      if (next && !found.has(next)) found.set(next, distance + 1);
    }
  }
  return found;
}
