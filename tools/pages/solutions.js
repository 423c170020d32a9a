// The page of `solve --html`: chooses among the results in the element #results, and gives one to the player.
import { addressWriter, byId, counted, selectById, setChildren, setUsable } from "./dom.js";
import { lengthInWords, moveNoun, Player } from "./player.js";

/**
 * As player.cc writes it.
 * @typedef {object} Entry
 * @property {number} index
 * @property {string} [board]
 * @property {string} goal
 * @property {string} metric
 * @property {string} status
 * @property {string} kept The fields of --keep.
 * @property {string} remark
 * @property {number} length
 * @property {number} lowerBound
 * @property {number} solutionCount
 * @property {string[]} blank Each solution in that notation, with commas between its moves.
 * @property {string[]} tile
 * @property {string[]} numbers
 */

/** @type {Entry[]} */
const entries = JSON.parse(byId("results").textContent);
const usualNotation = document.body.dataset.notation;
const player = new Player();
const entryChoice = selectById("result");
const solutionChoice = selectById("solution");

const currentEntry = () => entries[entryChoice.selectedIndex];
const tilesIn = (/** @type {string} */ text) =>
  text.split("/").map((row) => row.split(" ").map((tile) => (tile === "?" ? -1 : Number(tile))));

/** @param {Entry} entry */
function summarise({ status, length, lowerBound, metric }) {
  if (status === "unsolvable") return "Unsolvable";
  if (status === "invalid") return "Invalid";
  if (length < 0) return `Not solved; needs at least ${counted(lowerBound, moveNoun(metric))}`;
  return lengthInWords(length, lowerBound, metric);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} labels
 */
function fillSelect(select, labels) {
  setChildren(
    select,
    labels.map((label) => new Option(label)),
  );
  select.hidden = labels.length < 2;
}

// Back then leaves the page, as it would without an address.
const writeAddress = addressWriter(() => {
  const place = new URLSearchParams();
  if (solutionChoice.selectedIndex > 0) place.set("solution", String(solutionChoice.selectedIndex + 1));
  if (player.position > 0) place.set("move", String(player.position));
  if (player.notation !== usualNotation) place.set("notation", player.notation);
  return [`#board-${currentEntry().index}`, ...(place.size > 0 ? [place] : [])].join("&");
});

function showEntry(place = new URLSearchParams()) {
  const entry = currentEntry();
  byId("summary").textContent = summarise(entry);
  byId("remarks").textContent = [entry.kept, entry.remark].filter(Boolean).join(" · ");
  byId("player").hidden = !entry.board;
  setUsable("previous", entry !== entries[0]);
  setUsable("next", entry !== entries.at(-1));
  fillSelect(
    solutionChoice,
    entry.blank.map((_, index) => `Solution ${index + 1} of ${entry.solutionCount.toLocaleString("en")}`),
  );
  const solution = Number(place.get("solution")) - 1;
  solutionChoice.selectedIndex = entry.blank[solution] ? solution : 0;
  showSolution({ position: Number(place.get("move")), notation: place.get("notation") ?? undefined });
}

/** @param {{ position?: number, notation?: string }} [place] */
function showSolution(place) {
  const { board, goal, blank, tile, numbers } = currentEntry();
  const moves = (/** @type {string[]} */ solutions) => solutions[solutionChoice.selectedIndex]?.match(/[^,]+/g) ?? [];
  const spelled = { blank: moves(blank), tile: moves(tile), numbers: moves(numbers) };
  player.show({ board: tilesIn(board || "0"), goalTiles: tilesIn(goal || "0") }, spelled, place);
}

/** @param {number} step */
function changeEntry(step) {
  if (!entries[entryChoice.selectedIndex + step]) return;
  entryChoice.selectedIndex += step;
  showOmissions();
  showEntry();
  writeAddress();
}

function showOmissions(ofAddress = "") {
  const count = Number(document.body.dataset.count);
  const isWhole = count === entries.length && count > 0;
  const ofPage = isWhole ? "" : `This page holds ${entries.length.toLocaleString("en")} of ${counted(count, "board")}.`;
  byId("omitted").textContent = `${ofAddress} ${ofPage}`.trim();
  byId("omitted").hidden = isWhole && !ofAddress;
}

function showAddressedEntry() {
  const [name, ...place] = location.hash.split("&");
  const found = entries.findIndex((entry) => `#board-${entry.index}` === name);
  const isUnknown = found < 0 && name.length > 1;
  showOmissions(isUnknown ? `There is no ${name.slice(1).replace("-", " ")} here, so this is the first.` : "");
  entryChoice.selectedIndex = Math.max(0, found);
  showEntry(new URLSearchParams([...(isUnknown ? [] : place), `notation=${usualNotation}`].join("&")));
}

function start() {
  fillSelect(
    entryChoice,
    entries.map((entry) => `Board ${entry.index}${entry.kept && ` (${entry.kept})`}: ${summarise(entry)}`),
  );
  byId("boards").hidden = entries.length < 2;
  byId("player").hidden = solutionChoice.hidden = true;
  showOmissions();
  if (entries.length === 0) return;

  byId("previous").onclick = () => changeEntry(-1);
  byId("next").onclick = () => changeEntry(1);
  entryChoice.onchange = () => changeEntry(0);
  solutionChoice.onchange = () => {
    showSolution();
    writeAddress();
  };
  player.onChange = writeAddress;
  document.onkeydown = (event) => {
    const step = { p: -1, n: 1 }[event.key.toLowerCase()];
    if (step && !event.ctrlKey && !event.altKey && !event.metaKey) changeEntry(step);
    else player.onKey(event);
  };
  window.onhashchange = showAddressedEntry;
  showAddressedEntry();
}

start();
