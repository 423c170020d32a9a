// The npm package as its users get it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after as atEnd, before, test } from "node:test";
import { after, distances, launch, ROOT, rowsIn, Visit } from "./support.js";

const EASY = "0 1 2/4 5 3/7 8 6";
const HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"; // 80 moves
const KORF = join(ROOT, "../shared/sets/korf100.txt");

const project = mkdtempSync(join(tmpdir(), "slidestar-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
let createSolver;
let solver;

before(async () => {
  const packed = readdirSync(join(ROOT, "build/web")).find((name) => name.endsWith(".tgz"));
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", join(ROOT, "build/web", packed));
  write("import.js", 'export * from "slidestar";');
  ({ createSolver } = await import(join(project, "import.js")));
  solver = await createSolver();
});

atEnd(() => {
  solver.close();
  rmSync(project, { recursive: true });
});

/** Korf's hundred where they are at hand, and otherwise the first of them. */
function published() {
  const lines = existsSync(KORF) ? readFileSync(KORF, "utf8") : "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3\t57";
  const rows = lines
    .split("\n")
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split("\t"));
  return { boards: rows.map(([board]) => board), lengths: rows.map(([, length]) => Number(length)) };
}

async function bundled(script, body = "") {
  write("index.html", `<!DOCTYPE html><body>${body}<script type="module" src="main.js"></script>`);
  write("main.js", script);
  run(join(ROOT, "node_modules/.bin/vite"), "build", "--logLevel", "error");
  const browser = await launch();
  const visit = await Visit.begin(browser, { folder: join(project, "dist") });
  await visit.page.goto(visit.server.address);
  return { visit, close: () => visit.end().then(() => browser.close()) };
}

test("gives the published lengths in Node", async () => {
  const { boards, lengths } = published();
  const results = await Promise.all(boards.map((board) => solver.solve(board, { goal: "first" })));
  assert.deepEqual(
    results.map((result) => result.optimal && result.length),
    lengths,
  );
});

test("gives the published lengths in a page made with a bundler", async (t) => {
  const { boards, lengths } = published();
  const { visit, close } = await bundled(`
    import { createSolver } from "slidestar";
    window.lengths = createSolver().then((solver) =>
      Promise.all(${JSON.stringify(boards)}.map(async (board) => (await solver.solve(board, { goal: "first" })).length)));`);
  t.after(close);
  assert.deepEqual(await visit.page.evaluate(() => window.lengths), lengths);
});

test("a search in a page is cancelled, and leaves the solver free", async (t) => {
  const { visit, close } = await bundled(`
    import { createSolver } from "slidestar";
    window.outcome = createSolver().then(async (solver) => {
      const stop = new AbortController();
      const endless = { heuristic: "misplaced", signal: stop.signal, onProgress: () => stop.abort() };
      const error = await solver.solve("${HARD}", endless).catch((reason) => reason);
      return [error.name, (await solver.solve("${EASY}")).moves];
    });`);
  t.after(close);
  assert.deepEqual(await visit.page.evaluate(() => window.outcome), ["AbortError", "RRDD"]);
});

test("the manual's hint button leads to the goal", async (t) => {
  const [, script] = readFileSync(join(ROOT, "docs/browser.md"), "utf8").match(/```js\n([^`]*hintButton[^]*?)```/);
  assert.ok(script.trim().split("\n").length <= 20);
  const game = `
    const hintButton = document.querySelector("button");
    const game = window.game = { board: ${JSON.stringify((await solver.scramble(5, 1, { seed: 1 }))[0])}, hints: [],
      showHint: (move, left) => game.hints.push([move, left]) };`;
  const { visit, close } = await bundled(`${game}\n${script}\nwindow.isReady = true;`, "<button>Hint</button>");
  t.after(close);
  await visit.page.waitForFunction(() => window.isReady);
  let left = Infinity;
  for (let turn = 0; turn < 8; ++turn) {
    await visit.click("button");
    await visit.page.waitForFunction(() => window.game.hints.length > 0);
    const [board, [hinted, distance]] = await visit.page.evaluate(() => [window.game.board, window.game.hints.pop()]);
    assert.ok(distance < left);
    const slip = turn === 3 && [..."UDLR"].find((move) => move !== hinted && after(board, move));
    left = slip ? distance + 2 : distance;
    await visit.page.evaluate(
      (move, rows) => ((window.game.board = rows), window.game.onMove(move)),
      slip || hinted,
      after(board, slip || hinted),
    );
  }
});

test("agrees with breadth-first search in both metrics, with identical tiles too", async () => {
  for (const goal of ["1 2 3/4 5 0", "1 1 2/2 0 3"]) {
    for (const metric of ["single", "multi"]) {
      for (const [board, distance] of distances(goal, metric)) {
        const result = await solver.solve(rowsIn(board), { goal: rowsIn(goal), metric });
        assert.deepEqual([result.length, after(rowsIn(board), result.moves)], [distance, rowsIn(goal)]);
      }
    }
  }
});

test("takes boards in each shape, and has Python's fields in camelCase", async () => {
  const flat = rowsIn(EASY).flat();
  for (const board of [EASY, flat, rowsIn(EASY), Uint8Array.from(flat), flat.map((tile) => tile || null)]) {
    const { status, moves, lowerBound, optimal } = await solver.solve(board);
    assert.deepEqual(
      { status, moves, lowerBound, optimal },
      { status: "solved", moves: "RRDD", lowerBound: 4, optimal: true },
    );
  }
  assert.equal((await solver.solve([1, 2, 3, 4, 0, 5], { size: [3, 2] })).moves, "R");
  assert.equal(
    (
      await solver.solve(EASY, {
        goal: [
          [1, 2, "?"],
          ["?", "?", "?"],
          ["?", "?", "?"],
        ],
      })
    ).moves,
    "RR",
  );
  assert.equal((await solver.solve([1, 2, 3, 4, 0, 5], { goal: rowsIn("1 2 3/4 5 0") })).moves, "R");
  assert.equal((await solver.solve("0 3/2 1", { allSolutions: true })).solutionCount, 2);
  const { status, length, moves } = await solver.solve("2 1/3 0");
  assert.deepEqual([status, length, moves], ["unsolvable", null, null]);
});

test("hints, checks and scrambles", async () => {
  const hints = await solver.hint(EASY);
  assert.deepEqual({ ...hints }, { D: 5, R: 3 });
  assert.equal(hints.results.R.moves, "RDD");
  const { passed, excess, lostAt } = await solver.check(EASY, "D U R2 D L R D");
  assert.deepEqual([passed, excess, lostAt], [true, 4, [1, 6]]);
  assert.equal((await solver.check(EASY, ["L", "L", "U", "U"])).advice.includes('notation: "tile"'), true);
  assert.equal((await solver.check(EASY, "I cannot.")).solves, null);

  const truth = distances("1 2 3/4 5 0");
  const boards = await solver.scramble("3x2", 5, { seed: 7, length: 12 });
  assert.deepEqual(
    boards.map((rows) => truth.get(rows.map((row) => row.join(" ")).join("/"))),
    Array(5).fill(12),
  );
  assert.deepEqual(await solver.scramble({ size: [3, 2], count: 5, seed: 7, length: 12 }), boards);
  assert.notDeepEqual(await solver.scramble(), await solver.scramble());
});

test("refuses bad boards and options, and goes on", async () => {
  for (const [board, options, message] of [
    ["1 2 3/4 5 5/7 8 0", {}, /tile 5 is doubled/],
    [EASY, { best_in: 1 }, /no option "best_in"/],
    [EASY, { metric: "many" }, /metric: expected one of single, multi/],
    [EASY, { timeout: "1" }, /timeout cannot be "1"/],
    [EASY, { within: NaN }, /within cannot be NaN/],
    [EASY, { onprogress() {} }, /no option "onprogress"/],
    [EASY, { maxListed: 5n }, /BigInt/],
    [EASY, { maxListed: -1 }, /whole number/],
    [EASY, { goal: "1 2/3 0" }, /goal/],
    [EASY, { bestIn: 1, improve: "RR" }, /solve/],
    ["\ud800", {}, /board/],
    [undefined, {}, /a board is text/],
    [[rowsIn(EASY)], {}, /shape of many/],
  ]) {
    await assert.rejects(solver.solve(board, options), { message, cause: "input" });
  }
  assert.equal((await solver.solve(EASY)).length, 4);
});

test("reports progress, and is cancelled while it searches, waits or builds", async () => {
  const [searching, waiting, building] = [new AbortController(), new AbortController(), new AbortController()];
  const bounds = [];
  const onProgress = ({ lowerBound }) => bounds.push(lowerBound) && searching.abort();
  const calls = [
    solver.solve(HARD, { heuristic: "manhattan", signal: searching.signal, onProgress }),
    solver.solve(HARD, { heuristic: "manhattan", signal: waiting.signal }),
    solver.buildTables({ signal: building.signal, onTableProgress: () => building.abort() }),
  ].map((call) => assert.rejects(call, { name: "AbortError" }));
  waiting.abort();
  await Promise.all(calls);
  assert.ok(bounds[0] >= 58 && bounds[0] <= 80);
  assert.equal((await solver.solve(EASY)).length, 4);
  assert.equal((await solver.solve(HARD, { heuristic: "manhattan", timeout: 0.05 })).cause, "timeout");
});

test("keeps to its memory, and builds only small tables unasked", async () => {
  const small = await createSolver({ memory: 1 << 20 });
  assert.equal((await small.solve(HARD, { algorithm: "astar", heuristic: "manhattan" })).cause, "memory");
  const tables = new Set();
  await small.solve(HARD, { timeout: 1, onTableProgress: ({ table }) => tables.add(table) });
  const tilesIn = (name) =>
    parseInt(name.match(/-t(\w+)/)[1], 16)
      .toString(2)
      .replaceAll("0", "").length;
  assert.deepEqual([...tables].map(tilesIn).sort(), [3, 6, 6]);
  const open = small.solve(HARD);
  small.close();
  await assert.rejects(open, /closed/);
  await assert.rejects(small.solve(EASY), /closed/);
});

test("a program ends although it does not close its solver", () => {
  const script = `import { createSolver } from "slidestar"; console.log((await (await createSolver()).solve("${EASY}")).moves);`;
  assert.equal(run("node", "--input-type=module", "--eval", script), "RRDD\n");
});

test("has types", () => {
  const check = (code) => {
    write(
      "typed.ts",
      `import { createSolver, type Result } from "slidestar"; const solver = await createSolver(); ${code}`,
    );
    return run(join(ROOT, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
  };
  check(
    `const result: Result = await solver.solve([[1, 0]], { bestIn: 1 }); (await solver.hint("")).results.R.optimal;`,
  );
  assert.throws(
    () => check(`await solver.solve("", { metric: "many" });`),
    ({ stdout }) => /"many"/.test(stdout),
  );
});
