// Times the site in headless Chromium, and the package in Node, for `bench/run browser`. Each visit has an origin of
// its own, and so starts cold. The times are the page's, from the start of its navigation.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, ROOT, SITE, Visit } from "../tests/web/support.js";

const HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"; // 80 moves
const SEED = 20270103;
const PACKAGE = join(ROOT, "build/web/package");
const MEMORY_OF_SITE = 96 << 20;

/** @type {typeof import("../tools/web/package/node.js")} */
const { createSolver } = await import(join(PACKAGE, "node.js"));
const solver = await createSolver();
const browser = await launch();
let longestPause = 0;

const row = (/** @type {string} */ measure, /** @type {string} */ here) => console.log(`| ${measure} | ${here} | |`);
const textOf = (/** @type {number[][]} */ rows) => rows.map((tiles) => tiles.join("+")).join("/");

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`;
}

/** @param {() => Promise<unknown>} work */
async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** In the page: notes when each summary appears, and the longest time for which no timer could run. */
function watchPage() {
  const seen = { summaries: /** @type {[string, number][]} */ ([]), longestPause: 0 };
  Object.assign(window, { seen });
  const note = () => seen.summaries.push([document.getElementById("summary")?.textContent ?? "", performance.now()]);
  new MutationObserver(note).observe(document, { subtree: true, childList: true });
  addEventListener("load", () => {
    let last = performance.now();
    setInterval(() => {
      seen.longestPause = Math.max(seen.longestPause, performance.now() - last);
      last = performance.now();
    }, 4);
  });
}

/**
 * Returns the milliseconds until the summary matches.
 * @param {string} question
 * @param {RegExp} pattern
 */
async function coldStart(question, pattern) {
  const visit = await Visit.begin(browser);
  await visit.page.evaluateOnNewDocument(watchPage);
  await visit.page.goto(`${visit.server.address}#solve&${question}`);
  await visit.expect("#summary", pattern);
  await new Promise((resolve) => setTimeout(resolve, 300));
  /** @type {{ summaries: [string, number][], longestPause: number }} */
  const seen = await visit.page.evaluate("seen");
  longestPause = Math.max(longestPause, seen.longestPause);
  await visit.end();
  return Number(seen.summaries.find(([text]) => pattern.test(text))?.[1]);
}

/** From each stop until the solver has answered the next question. */
async function stops() {
  const visit = await Visit.begin(browser, { folder: PACKAGE });
  await visit.page.goto(`${visit.server.address}package.json`);
  await visit.page.evaluate(`import("./browser.js").then(async (module) => {
    window.solver = await module.createSolver({ memory: ${MEMORY_OF_SITE} });
  })`);
  const calls = [
    `solve("${HARD}", { signal })`,
    `solve("${HARD}", { signal, metric: "multi" })`,
    "buildTables({ signal })",
  ];
  for (const size of [5, 10]) {
    const board = JSON.stringify((await solver.scramble(size, 1, { seed: SEED }))[0]);
    for (const metric of ["single", "multi"])
      calls.push(`solve(${board}, { signal, metric: "${metric}", bestIn: 60 })`);
  }
  const times = [];
  for (const call of calls) {
    for (const after of [200, 1500, 5000]) {
      const script = `(async (signal) => {
        await solver.${call}.catch(() => {});
        const stoppedAt = performance.now();
        await solver.solve("1 2/3 0");
        return performance.now() - stoppedAt;
      })(AbortSignal.timeout(${after}))`;
      times.push(await visit.page.evaluate(script));
    }
  }
  await visit.end();
  return times;
}

async function timeSite() {
  const bytes = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  row("The site, gzipped", `${Math.round(bytes / 1000)} KB`);
  await coldStart("board=1+2/0+3", /move/); // The browser's own start is not the site's.
  for (const metric of ["single", "multi"]) {
    const times = [];
    for (const size of ["3x3", "4x4", "5x5", "6x6", "7x7", "8x8", "9x9", "10x10", "10x2", "3x10"]) {
      for (const rows of await solver.scramble(size, 2, { seed: SEED })) {
        times.push(await coldStart(`board=${textOf(rows)}&metric=${metric}`, /^[\d,]+ .*moves/));
      }
    }
    row(`A first solution of 20 random boards up to 10x10, metric \`${metric}\``, spread(times));
  }
  const proofs = [];
  for (const rows of await solver.scramble(4, 30, { seed: SEED })) {
    proofs.push(await coldStart(`board=${textOf(rows)}`, /the fewest possible/));
  }
  row("30 random 15-puzzles proved shortest", spread(proofs));
  row("The page's longest pause during all those", `${longestPause.toFixed(0)} ms`);
  row("Stopping 21 searches and builds", spread(await stops()));
}

async function timePackage() {
  const boards = await solver.scramble(4, 300, { seed: SEED });
  const measure = async (/** @type {string} */ tables) => {
    await solver.solve(HARD, { timeout: 0.2 }); // It builds or loads them.
    const each = (await secondsOf(() => Promise.all(boards.map((board) => solver.solve(board))))) / boards.length;
    const hard = await secondsOf(() => solver.solve(HARD));
    row(
      `Node, ${tables} tables: a random 15-puzzle; one of 80 moves`,
      `${(1000 * each).toFixed(2)} ms; ${hard.toFixed(2)} s`,
    );
  };
  await measure("small");
  row("Node, building the large tables", `${(await secondsOf(() => solver.buildTables())).toFixed(1)} s`);
  await measure("large");
}

await timeSite();
await browser.close();
await timePackage();
solver.close();
