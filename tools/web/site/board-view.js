// The view in which a puzzle is entered.
import { drawGoal, dressTile, rowsOf } from "../../pages/board.js";
import { byId, create, inputById, selectById, setChildren, setUsable } from "../../pages/dom.js";
import { address, boardFields, tilesText } from "./address.js";
import { offerSides } from "./controls.js";
import { ask, hasIdenticalTiles, randomBoard, sentenceOf } from "./library.js";
import { SwapBoard } from "./swap-board.js";

/** @typedef {import("./library.js").Puzzle} Puzzle */
/** @typedef {{ line: number, board: string | null, size: string, goal: string | null, error: string }} TypedBoard */

const editor = new SwapBoard(byId("editor"));
const goalEditor = new SwapBoard(byId("goal-editor"));
const goalChoice = selectById("goal-kind");

/** @type {number | null} While the tiles are tapped in order: how many have been. */
let tapped = null;
/** The board as the editor has left it. Any other has come from elsewhere, which ends that tapping. */
let edited = "";

/**
 * @param {number[][]} rows
 * @param {number} cell
 * @param {number} other
 */
function swapped(rows, cell, other) {
  const tiles = rows.flat();
  [tiles[cell], tiles[other]] = [tiles[other], tiles[cell]];
  return rowsOf(tiles, rows[0].length);
}

/**
 * The reader's messages name files and flags, which this page does not have.
 * @param {unknown} fault
 */
function inWordsOfPage(fault) {
  return sentenceOf(fault)
    .replace(/^Text:(?:(\d+):)? /, (_, line) => (line ? `Line ${line}: ` : "The text: "))
    .replace(/^A goal is last, .* or a board \((.*)\)/, "This is no goal: $1")
    .replace(/add --notation \w+/, "choose the other kind of scramble")
    .replace(" (--pairs)", "");
}

/** @param {string} goal */
const namedGoal = (goal) => [...goalChoice.options].find((option) => option.value === goal)?.text;

/**
 * @param {string} text
 * @param {import("./address.js").Changes} changes
 */
function remedy(text, changes) {
  const onclick = () => {
    byId("go-solve").focus(); // This button is about to go.
    address.go("board", changes);
  };
  return Object.assign(create("button", text), { type: "button", onclick });
}

/** @param {Puzzle} puzzle */
function explainUnsolvable({ board, swappedTiles, nearerGoal, goalsWithinReach, picture }) {
  const remedies = [];
  let cause = `Two ${picture ? "pieces" : "tiles"} are probably swapped: compare it with your puzzle once more.`;
  if (nearerGoal) {
    cause = `It is much nearer to another goal: ${namedGoal(nearerGoal)}.`;
    remedies.push(remedy("Use that goal", { goal: nearerGoal }));
  } else if (swappedTiles) {
    const [one, other] = swappedTiles;
    const mended = swapped(board, board.flat().indexOf(one), board.flat().indexOf(other));
    cause = `${one} and ${other} are probably swapped. If your puzzle really looks like this, no moves can solve it.`;
    remedies.push(remedy(`Swap ${one} and ${other}`, boardFields(mended)));
  } else if (goalsWithinReach.length > 0 && !picture) {
    cause += ` Or its goal is another, such as “${namedGoal(goalsWithinReach[0])}”.`;
  }
  return [create("p", `This board cannot be solved. ${cause}`), ...remedies];
}

/** @param {Puzzle} puzzle */
function showEditor(puzzle) {
  const tiles = puzzle.board.flat();
  const order = tiles.filter(Boolean).sort((one, other) => one - other);
  const done = order.slice(0, tapped ?? 0);
  const swap = (/** @type {number} */ cell, /** @type {number} */ other) => {
    // The next tap may come before the library has looked at this one.
    puzzle = { ...puzzle, board: swapped(puzzle.board, cell, other) };
    edited = tilesText(puzzle.board);
    showEditor(puzzle);
    address.redraw(boardFields(puzzle.board));
  };
  editor.show(puzzle, (element, cell) => {
    dressTile(element, tiles[cell], puzzle);
    element.classList.toggle("home", done.includes(tiles[cell]));
    return String(tiles[cell] || "blank");
  });
  editor.onSwap = swap;
  editor.onTap = null;
  if (tapped !== null) {
    editor.onTap = (cell) => {
      if (done.includes(tiles[cell])) return;
      tapped = done.length + 1 < order.length ? done.length + 1 : null;
      swap(cell, tiles.indexOf(order[done.length]));
    };
  }
  byId("editing-help").textContent =
    tapped === null
      ? "Make this look like your puzzle. Drag a tile onto another to swap them, or tap one and then the other."
      : `Tap the place where your puzzle has tile ${order[tapped]}.`;
  const toggle = byId("in-order");
  toggle.hidden = hasIdenticalTiles(puzzle.board);
  toggle.setAttribute("aria-pressed", String(tapped !== null));
  toggle.onclick = () => {
    tapped = tapped === null ? 0 : null;
    address.redraw();
  };
}

/**
 * The board is replaced only if the user agrees.
 * @param {Puzzle} puzzle
 * @param {string} goal
 */
async function setGoal(puzzle, goal) {
  const question = boardFields(puzzle.board);
  try {
    const suited = await ask("inspect", { ...question, goal });
    address.go("board", { goal: suited.goal, picture: "" });
  } catch (fault) {
    const board = await ask("shuffled", { goal, moves: "", size: question.size }).catch(() => null);
    const afresh = board ? [remedy("Use it, and enter a new board", { ...boardFields(board), goal, picture: "" })] : [];
    setChildren(byId("goal-fault"), [create("p", inWordsOfPage(fault)), ...afresh]);
    byId("own-goal").hidden = false;
  }
}

/** @param {Puzzle} puzzle */
function showGoal(puzzle) {
  const isOwn = !namedGoal(puzzle.goal);
  const tiles = puzzle.goalTiles.flat();
  goalChoice.value = isOwn ? "own" : puzzle.goal;
  goalChoice.onchange = () =>
    setGoal(puzzle, goalChoice.value === "own" ? tilesText(puzzle.goalTiles) : goalChoice.value);
  byId("goal-preview").hidden = isOwn;
  byId("own-goal").hidden = !isOwn;
  drawGoal(byId("goal-preview"), puzzle.goalTiles);
  goalEditor.show(puzzle, (element, cell) => {
    dressTile(element, tiles[cell], puzzle);
    return tiles[cell] < 0 ? "any tile" : String(tiles[cell] || "blank");
  });
  goalEditor.onSwap = (cell, other) => {
    const goalTiles = swapped(puzzle.goalTiles, cell, other);
    showGoal({ ...puzzle, goalTiles });
    address.redraw({ goal: tilesText(goalTiles), picture: "" });
  };
  byId("goal-fault").replaceChildren();
  inputById("goal-text").value = tilesText(puzzle.goalTiles);
  byId("own-goal").onsubmit = (event) => {
    event.preventDefault();
    return setGoal(puzzle, inputById("goal-text").value);
  };
}

/**
 * A text that says too little by itself gets the size on the page, and then its identical tiles.
 * @param {string} text
 * @param {boolean} pairs
 * @param {Puzzle} puzzle
 * @returns {Promise<TypedBoard[]>}
 */
async function readTyped(text, pairs, { board, goal }) {
  const { size } = boardFields(board);
  for (const known of [{}, { size }, ...(hasIdenticalTiles(board) ? [{ size, goal }] : [])]) {
    /** @type {TypedBoard[]} */
    const boards = await ask("read", { text, pairs, ...known }).catch(() => []);
    if (boards.some((each) => each.board)) return boards;
  }
  return ask("read", { text, pairs });
}

/** @param {unknown} fault */
function sayOfTyped(fault) {
  byId("typing-fault").textContent = fault ? inWordsOfPage(fault) : "";
}

/**
 * The goal on the page stays, unless the text has its own or that one does not suit the board.
 * @param {TypedBoard} typed
 */
async function takeTyped({ board, size, goal, error }) {
  sayOfTyped(error);
  if (!board) return;
  const suited = await ask("inspect", { board, size, goal: goal ?? address.get("goal") }).catch(() =>
    ask("inspect", { board, size, goal }),
  );
  address.go("board", { size, board, goal: suited.goal, picture: "" });
  byId("editor").scrollIntoView({ block: "nearest" });
}

/** @param {Puzzle} puzzle */
async function useTyped(puzzle) {
  const text = byId("typed", HTMLTextAreaElement).value;
  const kind = selectById("typed-kind").value;
  const choice = selectById("typed-boards");
  choice.hidden = true;
  if (kind === "tile" || kind === "blank") {
    const { size } = boardFields(puzzle.board);
    const rows = await ask("shuffled", { moves: text, notation: kind, size, goal: puzzle.goal });
    return takeTyped({ ...boardFields(rows), line: 1, goal: puzzle.goal, error: "" });
  }
  const boards = await readTyped(text, kind === "pairs", puzzle);
  setChildren(
    choice,
    boards.map(({ line, board }) => new Option(`Line ${line}: ${board ?? "damaged"}`)),
  );
  choice.hidden = boards.length < 2;
  choice.onchange = () => takeTyped(boards[choice.selectedIndex]).catch(sayOfTyped);
  return takeTyped(boards[0]);
}

async function resize() {
  const size = `${selectById("width").value}x${selectById("height").value}`;
  const goal = goalChoice.value === "own" ? "last" : goalChoice.value;
  address.go("board", { ...boardFields(await ask("shuffled", { size, goal, moves: "" })), goal, picture: "" });
}

/** @param {Puzzle} puzzle */
export function showBoard(puzzle) {
  if (tilesText(puzzle.board) !== edited) tapped = null;
  edited = tilesText(puzzle.board);
  showEditor(puzzle);
  showGoal(puzzle);
  const isFaulty = !puzzle.solvable && tapped === null;
  const goalTop = () => byId("goal-editor").getBoundingClientRect().top;
  const before = goalTop();
  byId("verdict").className = isFaulty ? "alert" : "";
  setChildren(byId("verdict"), isFaulty ? explainUnsolvable(puzzle) : []);
  // On a telephone the verdict is above the goal, which must not move from under the finger.
  if (byId("goal-editor").matches(":hover, :focus-within")) scrollBy(0, goalTop() - before);
  setUsable("go-solve", puzzle.solvable);
  byId("go-solve").onclick = () => puzzle.solvable && address.go("solve");
  byId("shuffle").onclick = async () => address.go("board", boardFields(await randomBoard(puzzle)));
  offerSides("width", puzzle.board[0].length);
  offerSides("height", puzzle.board.length);
  byId("width").onchange = byId("height").onchange = resize;
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    useTyped(puzzle).catch(sayOfTyped);
  };
}
