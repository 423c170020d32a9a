// The view that makes a puzzle of screenshots. It shows the pieces where they seem to belong, so that a wrong match is
// plain to see, and mending one is the same as placing the pieces by hand.
import { rowsOf } from "../../pages/board.js";
import { byId, counted, inputById, selectById, setUsable, setVariables } from "../../pages/dom.js";
import { address, boardFields, tilesText } from "./address.js";
import { offerSides } from "./controls.js";
import { ask, hasIdenticalTiles, sentenceOf } from "./library.js";
import { FramedPicture, newCanvas, rememberPicture } from "./pictures.js";
import { SwapBoard } from "./swap-board.js";

/** @typedef {{ homes: number[], looksLike: number[], blank: number, doubtful: number[] }} Match See wasm/pieces.h. */

const MATCHED_PIXELS = 48; // Of a cell's side, as the library takes it.
const SHOWN_PIXELS = 720; // Of the longer side of the picture on the tiles.

const pictures = {
  puzzle: new FramedPicture(byId("puzzle-picture"), "the puzzle"),
  finished: new FramedPicture(byId("finished-picture"), "the finished picture"),
};
const editor = new SwapBoard(byId("piece-editor"));
const sides = () => [Number(selectById("picture-width").value), Number(selectById("picture-height").value)];

let matching = new AbortController();

class Pieces {
  #columns = sides()[0];
  #rows = sides()[1];
  #pixels = Math.floor(SHOWN_PIXELS / Math.max(this.#columns, this.#rows));
  #screenshot = pictures.puzzle.cut(this.#columns * this.#pixels, this.#rows * this.#pixels).canvas;
  #screenshotAddress = this.#screenshot.toDataURL("image/jpeg");
  /** By the cell of the finished picture: the screenshot's cell. */
  #placed;
  /** By the screenshot's cell: the same number for those that look the same. */
  #looks;
  #blank;
  #doubtful;
  #isChoosingBlank = false;

  /** @param {Match} match */
  constructor({ homes, looksLike, blank, doubtful }) {
    this.#placed = homes.map((_, home) => homes.indexOf(home));
    this.#looks = homes.map((home) => looksLike[home]);
    this.#blank = blank;
    this.#doubtful = new Set(doubtful);
  }

  async show() {
    const { board, goalTiles } = this.#puzzle();
    this.#showEditor({ board, goalTiles, picture: this.#screenshotAddress });
    byId("alike-choice").hidden = !hasIdenticalTiles(goalTiles) && inputById("alike").checked;
    byId("alike").onchange = () => this.show();
    byId("choose-blank").setAttribute("aria-pressed", String(this.#isChoosingBlank));
    byId("choose-blank").onclick = () => {
      this.#isChoosingBlank = !this.#isChoosingBlank;
      return this.show();
    };
    const question = { ...boardFields(board), goal: tilesText(goalTiles) };
    const { solvable } = await ask("inspect", question, { signal: matching.signal });
    byId("pieces-help").textContent = this.#help(solvable);
    setUsable("use-pieces", solvable);
    byId("use-pieces").onclick = () =>
      solvable && address.go("solve", { ...question, picture: rememberPicture(this.#finishedPicture()) });
  }

  /** @param {boolean} isSolvable */
  #help(isSolvable) {
    if (this.#isChoosingBlank) return "Tap the piece that is really the empty cell of your puzzle.";
    const doubts = this.#doubtful.size;
    return [
      pictures.finished.isEmpty
        ? "Drag the pieces into place until this shows the finished picture, and put the blank where it ends."
        : "This should show the finished picture. If a piece is wrong, drag it to its place.",
      doubts > 0 && `${counted(doubts, "piece")} marked with ? may be wrong.`,
      doubts > this.#placed.length / 2 && "Are the number of pieces and both frames right?",
      !isSolvable && "No moves lead to this arrangement, so at least two pieces are still swapped.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {import("../../pages/board.js").Puzzle} puzzle */
  #showEditor(puzzle) {
    editor.show(puzzle, (element, home) => {
      const cell = this.#placed[home];
      const [row, column] = [Math.floor(cell / this.#columns), cell % this.#columns];
      const isDoubtful = this.#doubtful.has(cell);
      element.className = `tile ${cell === this.#blank ? "blank" : "piece"} ${isDoubtful ? "doubtful" : ""}`;
      setVariables(element, { "home-row": row, "home-column": column });
      const name = cell === this.#blank ? "the blank" : `the piece from row ${row + 1}, column ${column + 1}`;
      return isDoubtful ? `${name}, doubtful` : name;
    });
    editor.onSwap = (home, other) => {
      [this.#placed[home], this.#placed[other]] = [this.#placed[other], this.#placed[home]];
      for (const each of [home, other]) this.#doubtful.delete(this.#placed[each]);
      return this.show();
    };
    editor.onTap = !this.#isChoosingBlank
      ? null
      : (home) => {
          this.#looks[this.#blank] = -1 - this.#blank; // Nothing is known of how it looks.
          this.#blank = this.#placed[home];
          this.#isChoosingBlank = false;
          return this.show();
        };
  }

  /** The pieces are numbered in the order of their homes, and look-alikes take the number of the first. */
  #puzzle() {
    const pieces = this.#placed.filter((cell) => cell !== this.#blank);
    const isSame = (/** @type {number} */ cell, /** @type {number} */ other) =>
      inputById("alike").checked ? this.#looks[cell] === this.#looks[other] : cell === other;
    const numberOf = (/** @type {number} */ cell) =>
      cell === this.#blank ? 0 : 1 + pieces.findIndex((other) => isSame(cell, other));
    return {
      board: rowsOf(
        this.#placed.map((_, cell) => numberOf(cell)),
        this.#columns,
      ),
      goalTiles: rowsOf(this.#placed.map(numberOf), this.#columns),
    };
  }

  #finishedPicture() {
    const side = this.#pixels;
    const pen = newCanvas(this.#screenshot.width, this.#screenshot.height);
    const corner = (/** @type {number} */ cell) => [
      (cell % this.#columns) * side,
      Math.floor(cell / this.#columns) * side,
    ];
    this.#placed.forEach((cell, home) => {
      const [[fromX, fromY], [toX, toY]] = [corner(cell), corner(home)];
      pen.drawImage(this.#screenshot, fromX, fromY, side, side, toX, toY, side, side);
    });
    return pen.canvas.toDataURL("image/jpeg");
  }
}

async function match() {
  const [columns, rows] = sides();
  const [width, height] = [columns * MATCHED_PIXELS, rows * MATCHED_PIXELS];
  const pixelsOf = (/** @type {FramedPicture} */ picture) =>
    picture.isEmpty ? new Uint8ClampedArray() : picture.cut(width, height).getImageData(0, 0, width, height).data;
  const files = { puzzle: pixelsOf(pictures.puzzle), finished: pixelsOf(pictures.finished) };
  reset();
  byId("match").textContent = "Finding the pieces…";
  await new Pieces(await ask("matchPieces", { size: `${columns}x${rows}` }, { signal: matching.signal }, files)).show();
  byId("match").hidden = true;
  byId("pieces").hidden = false;
  byId("pieces-title").focus();
  byId("pieces").scrollIntoView({ block: "nearest" });
}

/** Drops the match, which holds only for the pictures, the frames and the size that it was made of. */
function reset() {
  const [columns, rows] = sides();
  matching.abort();
  matching = new AbortController();
  setVariables(byId("picture-view"), { columns, rows });
  byId("pieces").hidden = true;
  byId("remove-finished").hidden = pictures.finished.isEmpty;
  byId("match").hidden = pictures.puzzle.isEmpty;
  byId("match").textContent = pictures.finished.isEmpty ? "Place the pieces myself" : "Find the pieces";
}

/**
 * @param {FramedPicture} picture
 * @param {File | undefined} file
 */
async function open(picture, file) {
  try {
    if (file) await picture.open(file);
    byId("picture-fault").textContent = "";
  } catch (error) {
    byId("picture-fault").textContent = sentenceOf(error);
  }
}

offerSides("picture-width", 4);
offerSides("picture-height", 4);
byId("picture-width").onchange = byId("picture-height").onchange = reset;
byId("match").onclick = match;
byId("remove-finished").onclick = () => {
  inputById("finished-file").value = "";
  pictures.finished.close();
  byId("finished-file").focus();
};
for (const [name, picture] of Object.entries(pictures)) {
  const input = inputById(`${name}-file`);
  input.onchange = () => open(picture, input.files?.[0]);
  picture.onChange = reset;
}
reset();

export function showPicture() {
  document.onpaste = (event) =>
    open(
      pictures.finished.isEmpty && !pictures.puzzle.isEmpty ? pictures.finished : pictures.puzzle,
      event.clipboardData?.files[0],
    );
}
