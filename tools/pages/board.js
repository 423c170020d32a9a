// A board whose tiles slide. Moves are letters that say where the blank goes, with one for each tile.
import { create, setChildren, setVariables } from "./dom.js";

/**
 * @typedef {object} Puzzle
 * @property {number[][]} board 0 is the blank.
 * @property {number[][]} goalTiles -1 is any tile.
 * @property {string} [picture] The address of the finished picture, whose pieces the tiles then show.
 */

/** @type {Record<string, { x: number, y: number, back: string, tileGoes: string, arrow: string }>} */
export const DIRECTIONS = {
  U: { x: 0, y: -1, back: "D", tileGoes: "down", arrow: "↓" },
  D: { x: 0, y: 1, back: "U", tileGoes: "up", arrow: "↑" },
  L: { x: -1, y: 0, back: "R", tileGoes: "right", arrow: "→" },
  R: { x: 1, y: 0, back: "L", tileGoes: "left", arrow: "←" },
};

/**
 * The moves that undo those.
 * @param {string} letters
 */
export const undoing = (letters) =>
  Array.from(letters, (letter) => DIRECTIONS[letter].back)
    .reverse()
    .join("");

/**
 * What is left of a solution after some moves, which either begin it or must be taken back.
 * @param {string} way
 * @param {string} letters
 */
export const wayAfter = (way, letters) =>
  way.startsWith(letters) ? way.slice(letters.length) : undoing(letters) + way;

/**
 * @param {number[]} tiles
 * @param {number} columns
 */
export const rowsOf = (tiles, columns) =>
  Array.from({ length: tiles.length / columns }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));

/**
 * Gives an element the look of a tile: its number, over its piece of the picture if there is one.
 * @param {HTMLElement} element
 * @param {number} number
 * @param {Puzzle} puzzle
 */
export function dressTile(element, number, { goalTiles, picture }) {
  const home = goalTiles.flat().indexOf(number);
  const columns = goalTiles[0].length;
  element.replaceChildren(create("span", number > 0 ? number : number < 0 ? "?" : ""));
  element.classList.toggle("blank", number === 0);
  element.classList.toggle("piece", Boolean(picture) && number > 0 && home >= 0);
  setVariables(element, { "home-column": home % columns, "home-row": Math.floor(home / columns) });
}

/**
 * @param {HTMLElement} element
 * @param {Puzzle} puzzle
 */
export function shapeBoard(element, { goalTiles, picture }) {
  setVariables(element, {
    columns: goalTiles[0].length,
    rows: goalTiles.length,
    picture: picture ? `url(${picture})` : "none",
  });
}

/**
 * The small drawing of a goal.
 * @param {HTMLElement} element
 * @param {number[][]} goalTiles
 */
export function drawGoal(element, goalTiles) {
  setVariables(element, { columns: goalTiles[0].length });
  setChildren(
    element,
    goalTiles.flat().map((tile) => create("span", tile < 0 ? "?" : tile || "")),
  );
}

export class SlidingBoard {
  #element;
  #onSlide;
  #columns = 1;
  /** @type {number[]} */
  #goal = [];
  /** @type {{ number: number, element: HTMLElement }[]} By cell. */
  #tiles = [];

  /**
   * @param {HTMLElement} element
   * @param {(letters: string) => void} onSlide Hears of a tap on a tile that can slide. The board does not move itself.
   */
  constructor(element, onSlide) {
    this.#element = element;
    this.#onSlide = onSlide;
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#columns = puzzle.board[0].length;
    this.#goal = puzzle.goalTiles.flat();
    this.#tiles = puzzle.board.flat().map((number) => {
      const tile = { number, element: create("button", "", "tile") };
      dressTile(tile.element, number, puzzle);
      tile.element.onclick = () => {
        const letters = this.#slideOf(this.#tiles.indexOf(tile));
        if (letters) this.#onSlide(letters);
      };
      return tile;
    });
    shapeBoard(this.#element, puzzle);
    this.#draw();
    setChildren(
      this.#element,
      this.#tiles.filter((tile) => tile.number !== 0).map((tile) => tile.element),
    );
    if (hadFocus) this.#tiles.find(({ element }) => element.tabIndex === 0)?.element.focus({ preventScroll: true });
  }

  get rows() {
    return rowsOf(
      this.#tiles.map((tile) => tile.number),
      this.#columns,
    );
  }

  get isSolved() {
    return this.#tiles.every(({ number }, cell) => this.#goal[cell] < 0 || this.#goal[cell] === number);
  }

  /** @param {string} letter */
  allows(letter) {
    return this.#tiles.some((_, cell) => this.#slideOf(cell) === letter);
  }

  /** @param {string} letters They must be legal. */
  move(letters) {
    this.#shift(letters);
    this.#draw();
  }

  /**
   * Marks the tiles of the first of these slides, and returns them all in words.
   * @param {string[]} slides Each has one letter, once or several times.
   */
  announce(slides) {
    for (const { element } of this.#tiles) delete element.dataset.arrow;
    const words = slides.map((letters, place) => {
      const moved = this.#shift(letters);
      if (place === 0) for (const { element } of moved) element.dataset.arrow = DIRECTIONS[letters[0]].arrow;
      return SlidingBoard.#inWords(moved[moved.length - 1].number, letters);
    });
    this.#shift(undoing(slides.join("")));
    return words;
  }

  /**
   * @param {number} pushed The tile that is furthest from the blank.
   * @param {string} letters
   */
  static #inWords(pushed, letters) {
    return `${pushed} ${DIRECTIONS[letters[0]].tileGoes}${letters.length > 1 ? ` (${letters.length} tiles)` : ""}`;
  }

  get #blank() {
    return this.#tiles.findIndex((tile) => tile.number === 0);
  }

  /**
   * Returns the tiles that it has moved.
   * @param {string} letters
   */
  #shift(letters) {
    const tiles = this.#tiles;
    let blank = this.#blank;
    return Array.from(letters, (letter) => {
      const from = blank;
      blank += DIRECTIONS[letter].x + DIRECTIONS[letter].y * this.#columns;
      [tiles[from], tiles[blank]] = [tiles[blank], tiles[from]];
      return tiles[from];
    });
  }

  /**
   * The letters that slide the tile on that cell, with those before it. None unless it is in line with the blank.
   * @param {number} cell
   */
  #slideOf(cell, blank = this.#blank) {
    const across = (cell % this.#columns) - (blank % this.#columns);
    const down = Math.floor(cell / this.#columns) - Math.floor(blank / this.#columns);
    if (across !== 0 && down !== 0) return "";
    return (across < 0 ? "L" : across > 0 ? "R" : down < 0 ? "U" : "D").repeat(Math.abs(across + down));
  }

  #draw() {
    const blank = this.#blank;
    this.#tiles.forEach(({ number, element }, cell) => {
      const letters = this.#slideOf(cell, blank);
      setVariables(element, { column: cell % this.#columns, row: Math.floor(cell / this.#columns) });
      element.classList.toggle("home", this.#goal[cell] === number);
      element.tabIndex = letters ? 0 : -1;
      element.setAttribute("aria-disabled", String(!letters));
      element.setAttribute("aria-label", letters ? `Slide ${SlidingBoard.#inWords(number, letters)}` : `${number}`);
    });
    const spoken = this.rows.map((row) => row.map((number) => number || "blank").join(" "));
    this.#element.setAttribute("aria-label", `The board, row by row: ${spoken.join("; ")}`);
  }
}
