// Plays one solution, in the elements of player.html. The site and the page of `solve --html` both use it.
import { drawGoal, SlidingBoard, undoing } from "./board.js";
import { byId, counted, create, inputById, selectById, setChildren, setUsable, setVariables } from "./dom.js";

/** @typedef {"blank" | "tile" | "numbers"} Notation */
/** @typedef {Record<Notation, string[]>} Spelled A solution, move by move, as the library writes it in each notation. */

/** @type {Record<Notation, string>} */
const MEANINGS = {
  blank: "The letters say where the blank goes: up, down, left or right.",
  tile: "The letters say where the tile goes: up, down, left or right.",
  numbers: "The numbers are the tiles to slide.",
};
const MOVES_AHEAD = 4;
// The controls that keep a key for themselves while they have the focus.
/** @type {Record<string, string>} */
const KEY_OWNERS = { " ": "button, select, summary", Home: "select", End: "select" };

/** @param {string} metric */
export const moveNoun = (metric) => (metric === "multi" ? "multi-tile move" : "move");

/**
 * @param {number} length
 * @param {number} lowerBound
 * @param {string} metric
 */
export function lengthInWords(length, lowerBound, metric) {
  const moves = counted(length, moveNoun(metric));
  if (length === lowerBound) return `${moves}, the fewest possible`;
  return lowerBound < 2 ? `${moves}, which need not be the fewest` : `${moves}; at least ${lowerBound} are needed`;
}

export class Player {
  /** Hears that the position or the notation has changed. */
  onChange = () => {};
  /** @type {((letters: string) => void) | null} If set, a tap may leave the solution, and this hears of it afterwards. */
  onSlip = null;

  #board = new SlidingBoard(byId("board"), (letters) => this.#follow(letters));
  #notation = selectById("notation");
  #speed = selectById("speed");
  #slider = inputById("slider");
  /** @type {Spelled} */
  #spelled = { blank: [], tile: [], numbers: [] };
  /** @type {string[]} The letters of each move. */
  #slides = [];
  #position = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Record<string, () => void>} */
  #keys = {};

  constructor() {
    /** @type {[id: string, key: string, action: () => void][]} */
    const controls = [
      ["first", "Home", () => this.jumpTo(0)],
      ["back", "ArrowLeft", () => this.jumpTo(this.#position - 1)],
      ["play", " ", () => (this.#timer === undefined && this.#slides.length > 0 ? this.#advance() : this.pause())],
      ["forward", "ArrowRight", () => this.jumpTo(this.#position + 1)],
      ["last", "End", () => this.jumpTo(this.#slides.length)],
    ];
    for (const [id, key, action] of controls) byId(id).onclick = this.#keys[key] = action;
    this.#slider.oninput = () => this.jumpTo(this.#slider.valueAsNumber);
    this.#notation.onchange = () => {
      this.#listMoves();
      this.onChange();
    };
    this.#speed.onchange = () => this.#applySpeed();
    this.#applySpeed();
  }

  get position() {
    return this.#position;
  }

  /** The letters of the moves that have been made. */
  get made() {
    return this.#slides.slice(0, this.#position).join("");
  }

  get isSolved() {
    return this.#board.isSolved;
  }

  get rows() {
    return this.#board.rows;
  }

  get notation() {
    return /** @type {Notation} */ (this.#notation.value);
  }

  /**
   * @param {import("./board.js").Puzzle} puzzle
   * @param {Spelled | null} spelled
   * @param {{ position?: number, notation?: string }} [place] What does not exist counts as the nearest that does.
   */
  show(puzzle, spelled, { position = 0, notation = this.notation } = {}) {
    this.pause();
    this.#spelled = spelled ?? { blank: [], tile: [], numbers: [] };
    this.#slides = this.#spelled.blank.map((move) => move[0].repeat(Number(move.slice(1) || 1)));
    this.#position = Math.max(0, Math.min(this.#slides.length, Math.trunc(position) || 0));
    if (Object.hasOwn(MEANINGS, notation)) this.#notation.value = notation;
    this.#slider.max = String(this.#slides.length);
    byId("controls").hidden = byId("details").hidden = byId("words").hidden = this.#slides.length === 0;
    byId("goal").textContent = puzzle.goalTiles.flat().includes(-1) ? "Goal, where ? is any tile" : "Goal";
    drawGoal(byId("goal-tiles"), puzzle.goalTiles);
    this.#board.show(puzzle);
    this.#board.move(this.made);
    this.#listMoves();
  }

  /** @param {number} position */
  jumpTo(position) {
    this.pause();
    this.#moveTo(Math.max(0, Math.min(this.#slides.length, position)));
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const owners = KEY_OWNERS[event.key];
    if (!Object.hasOwn(this.#keys, event.key) || event.ctrlKey || event.altKey || event.metaKey) return;
    if (owners && event.target instanceof Element && event.target.matches(owners)) return;
    event.preventDefault(); // Else a focused control would act as well.
    this.#keys[event.key]();
  }

  /**
   * A tap makes the next moves, or takes back the last, or else is a slip.
   * @param {string} letters
   */
  #follow(letters) {
    for (let moves = 1; moves <= letters.length; ++moves) {
      const [ahead, behind] = [this.#position + moves, this.#position - moves];
      if (this.#slides.slice(this.#position, ahead).join("") === letters) return this.jumpTo(ahead);
      if (behind >= 0 && this.#slides.slice(behind, this.#position).join("") === undoing(letters))
        return this.jumpTo(behind);
    }
    if (!this.onSlip) return;
    this.pause();
    this.#board.move(letters);
    this.#board.announce([]);
    this.#slides = [];
    this.#position = 0;
    this.onSlip(letters);
  }

  #advance() {
    this.#moveTo(this.#position === this.#slides.length ? 0 : this.#position + 1);
    if (this.#position === this.#slides.length) return this.pause();
    this.#timer = setTimeout(() => this.#advance(), Number(this.#speed.value));
    byId("play").textContent = "Pause";
  }

  /** @param {number} position */
  #moveTo(position) {
    const [low, high] = [Math.min(position, this.#position), Math.max(position, this.#position)];
    const letters = this.#slides.slice(low, high).join("");
    this.#board.move(position === high ? letters : undoing(letters));
    this.#position = position;
    this.#draw(low, high);
    this.onChange();
  }

  #listMoves() {
    const buttons = this.#spelled[this.notation].map((text, index) => {
      const button = Object.assign(create("button", text), { title: `Move ${index + 1}`, tabIndex: -1 });
      button.onclick = () => {
        this.jumpTo(index + 1);
        button.blur(); // Else Space would press it again.
      };
      return button;
    });
    setChildren(byId("moves"), buttons);
    byId("meaning").textContent = MEANINGS[this.notation];
    this.#draw(0, this.#position);
  }

  /**
   * Of the list, it touches only the moves between two positions.
   * @param {number} low
   * @param {number} high
   */
  #draw(low, high) {
    const [position, count] = [this.#position, this.#slides.length];
    const [next, ...later] = this.#board.announce(this.#slides.slice(position, position + MOVES_AHEAD));
    if (count === 0) return;
    byId("next-move").textContent = next ? `Next: slide ${next}` : "Solved";
    byId("later-moves").textContent = later.length > 0 ? `Then ${later.join(", ")}` : "";
    byId("position").textContent = `Move ${position} of ${count}`;
    this.#slider.value = String(position);
    for (const id of ["first", "back"]) setUsable(id, position > 0);
    for (const id of ["last", "forward"]) setUsable(id, position < count);

    const list = byId("moves");
    for (let index = Math.max(0, low - 1); index < high; ++index) {
      list.children[index].classList.toggle("made", index < position);
      list.children[index].setAttribute("aria-current", String(index === position - 1));
    }
    // Only the list scrolls, so that the board stays in view.
    const { offsetTop, offsetHeight } = /** @type {HTMLElement} */ (list.children[Math.max(0, position - 1)]);
    const isInView = offsetTop >= list.scrollTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = offsetTop - list.clientHeight / 3;
  }

  #applySpeed() {
    setVariables(byId("board"), { slide: `${Math.min(220, 0.8 * Number(this.#speed.value))}ms` });
  }
}
