// Shows the view that the address names, with its puzzle.
import { byId } from "../../pages/dom.js";
import { address } from "./address.js";
import { showBoard } from "./board-view.js";
import { showLesson } from "./learn-view.js";
import { ask, sentenceOf } from "./library.js";
import { showPicture } from "./picture-view.js";
import { pictureOf } from "./pictures.js";
import { showGame } from "./play-view.js";
import { showSolution } from "./solve-view.js";

/** @type {Record<string, (puzzle: import("./library.js").Puzzle, left: AbortSignal) => void | Promise<void>>} */
const VIEWS = { board: showBoard, picture: showPicture, solve: showSolution, play: showGame, learn: showLesson };
const EXAMPLE = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";

let visit = new AbortController();
let troubleOfAddress = "";

async function addressedPuzzle() {
  const question = {
    size: address.get("size"),
    board: address.get("board") ?? EXAMPLE,
    goal: address.get("goal"),
    metric: address.get("metric"),
  };
  /** @type {import("./library.js").Inspection} */
  const found = await ask("inspect", question, { signal: visit.signal });
  return { ...found, question, picture: pictureOf(address.get("picture")) };
}

/** @param {string} cause */
function startAfresh(cause) {
  troubleOfAddress = `This address is damaged, so here is an example instead. ${cause}`;
  address.go("board", { size: "", board: "", goal: "", metric: "", picture: "" });
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.onkeydown = document.onpaste = null;
  if (!Object.hasOwn(VIEWS, address.view)) return address.redraw({}, "board");
  let puzzle;
  try {
    puzzle = await addressedPuzzle();
  } catch (error) {
    if (error instanceof Error && error.cause === "input") return startAfresh(sentenceOf(error));
    throw error;
  } finally {
    byId("loading").hidden = true;
  }
  byId("trouble").textContent = troubleOfAddress;
  troubleOfAddress = "";
  const { view } = address;
  if (!puzzle.solvable && (view === "solve" || view === "play")) return address.redraw({}, "board");
  const left = document.activeElement?.closest("section");
  for (const name of Object.keys(VIEWS)) byId(`${name}-view`).hidden = name !== view;
  if (left?.hidden) byId(`${view}-view`).querySelector("h2")?.focus({ preventScroll: true });
  address.carry = () => ({});
  for (const link of byId("views").children) {
    link.setAttribute("aria-current", link.getAttribute("href") === `#${view}` ? "page" : "false");
  }
  await VIEWS[view](puzzle, signal);
}

/**
 * Whatever fails, in any view, is said at the top. A call that was cancelled is no failure.
 * @param {unknown} failure
 */
function report(failure) {
  if (failure instanceof Error && failure.name === "AbortError") return;
  byId("trouble").textContent = sentenceOf(failure);
  byId("trouble").scrollIntoView({ block: "nearest" });
}

window.onunhandledrejection = (event) => {
  event.preventDefault();
  report(event.reason);
};

for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const view = String(link.getAttribute("href")).slice(1);
    if (view !== address.view) address.go(view);
  });
}

address.follow(() => show().catch(report));

// It waits, so as not to hold up the first solution. Without storage the site works, but only online.
new Promise((resolve) => setTimeout(resolve, 1500))
  .then(() => navigator.serviceWorker.register("offline.js"))
  .then(() => navigator.serviceWorker.ready)
  .then(() => (byId("offline").hidden = false))
  .catch(() => {});
