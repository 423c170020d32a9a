// A board whose tiles trade places: by tapping one and then another, by dragging, or with the arrow keys and Enter.
import { shapeBoard } from "../../pages/board.js";
import { create, setChildren, setVariables } from "../../pages/dom.js";
import { ARROW_KEYS, followDrag } from "./controls.js";

const DRAG_PIXELS = 8;

export class SwapBoard {
  /** @type {(cell: number, other: number) => void} The owner makes the swap, and shows the board again. */
  onSwap = () => {};
  /** @type {((cell: number) => void) | null} If set, a tap goes there and begins no swap. */
  onTap = null;

  #element;
  #columns = 1;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {number | null} */
  #chosen = null;
  #hasDragged = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.classList.add("swappable");
  }

  /**
   * @param {import("../../pages/board.js").Puzzle} puzzle For its shape and its picture.
   * @param {(element: HTMLElement, cell: number) => string} dress Gives a cell its look, and returns its name.
   */
  show(puzzle, dress) {
    const count = puzzle.goalTiles.flat().length;
    this.#columns = puzzle.goalTiles[0].length;
    shapeBoard(this.#element, puzzle);
    if (this.#cells.length !== count) {
      this.#cells = Array.from({ length: count }, (_, cell) => this.#makeCell(cell));
      setChildren(this.#element, this.#cells);
      this.#chosen = null;
    }
    this.#cells.forEach((element, cell) => {
      const [row, column] = [Math.floor(cell / this.#columns), cell % this.#columns];
      setVariables(element, { row, column });
      element.setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}: ${dress(element, cell)}`);
    });
    this.#choose(this.#chosen); // The next swap may have begun before the last is drawn for good.
  }

  /** @param {number} cell */
  #makeCell(cell) {
    const element = Object.assign(create("button", "", "tile"), { type: "button", tabIndex: cell === 0 ? 0 : -1 });
    element.onclick = (event) => {
      if (!this.#hasDragged || event.detail === 0) this.#tap(cell);
    };
    element.onpointerdown = (event) => this.#drag(cell, event);
    element.onfocus = () => this.#cells.forEach((each) => (each.tabIndex = each === element ? 0 : -1));
    element.onkeydown = (event) => {
      const step = ARROW_KEYS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#cells[cell + step[0] + step[1] * this.#columns]?.focus();
    };
    return element;
  }

  /** @param {number | null} cell */
  #choose(cell) {
    this.#chosen = cell;
    this.#cells.forEach((element, each) => element.setAttribute("aria-pressed", String(each === cell)));
  }

  /** @param {number} cell */
  #tap(cell) {
    const chosen = this.#chosen;
    this.#choose(chosen === null && !this.onTap ? cell : null);
    if (this.onTap) return this.onTap(cell);
    if (chosen !== null && chosen !== cell) this.onSwap(chosen, cell);
  }

  /**
   * @param {number} cell
   * @param {PointerEvent} press
   */
  #drag(cell, press) {
    const element = this.#cells[cell];
    this.#hasDragged = false;
    const move = (/** @type {number} */ x, /** @type {number} */ y) => {
      this.#hasDragged ||= Math.hypot(x, y) > DRAG_PIXELS;
      element.classList.toggle("dragged", this.#hasDragged);
      element.style.translate = this.#hasDragged ? `${x}px ${y}px` : "";
    };
    followDrag(press, move, (last) => {
      const under = document.elementFromPoint(last.clientX, last.clientY);
      const target = this.#cells.findIndex((each) => each.contains(under));
      element.classList.remove("dragged");
      element.style.translate = "";
      if (this.#hasDragged) this.#choose(null);
      if (this.#hasDragged && last.type === "pointerup" && target >= 0 && target !== cell) this.onSwap(cell, target);
    });
  }
}
