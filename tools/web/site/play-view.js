// The view in which the user solves the board, with hints and a par.
import { DIRECTIONS, SlidingBoard, undoing, wayAfter } from "../../pages/board.js";
import { byId, counted, setUsable } from "../../pages/dom.js";
import { moveNoun } from "../../pages/player.js";
import { address, boardFields } from "./address.js";
import { ask, randomBoard } from "./library.js";
import { nothingKnown, search } from "./searches.js";
import { ARROW_KEYS } from "./controls.js";

const SECONDS_FOR_HINT = 0.15;

class Game {
  #puzzle;
  #left;
  #board = new SlidingBoard(byId("game"), (letters) => this.#slide(letters));
  #made = "";
  #par = nothingKnown();
  /** @type {string | null} A solution of the board as it stands. Each hint improves on it, so none leads in circles. */
  #way = null;

  /**
   * @param {import("./library.js").Puzzle} puzzle
   * @param {AbortSignal} left
   */
  constructor(puzzle, left) {
    this.#puzzle = puzzle;
    this.#left = left;
  }

  async start() {
    this.#board.show(this.#puzzle);
    for (const letter of address.get("moves") ?? "") {
      if (!this.#board.allows(letter)) break;
      this.#board.move(letter);
      this.#made += letter;
    }
    address.carry = () => (this.#board.isSolved ? {} : boardFields(this.#board.rows));
    byId("hint").onclick = () => this.#hint();
    byId("undo").onclick = () => this.#takeBack(this.#movesIn(this.#made).at(-1) ?? "");
    byId("restart").onclick = () => this.#takeBack(this.#made);
    byId("new-game").onclick = async () => address.go("play", boardFields(await randomBoard(this.#puzzle)));
    document.onkeydown = (event) => this.#onKey(event);
    this.#report();
    await search(this.#puzzle, "quick", this.#par, { signal: this.#left, onChange: () => this.#takePar() });
  }

  /** @param {string} letters */
  #movesIn(letters) {
    return letters.match(this.#puzzle.question.metric === "multi" ? /(.)\1*/g : /./g) ?? [];
  }

  #takePar() {
    const way = this.#par.moves === null ? null : undoing(this.#made) + this.#par.moves;
    if (way !== null && (this.#way === null || way.length < this.#way.length)) this.#way = way;
    this.#report();
  }

  /**
   * An arrow key says where the tile goes.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const step = ARROW_KEYS[event.key];
    if (!step || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const letter = Object.keys(DIRECTIONS).find(
      (each) => DIRECTIONS[each].x === -step[0] && DIRECTIONS[each].y === -step[1],
    );
    if (letter && this.#board.allows(letter)) this.#slide(letter);
  }

  /** @param {string} letters */
  #slide(letters) {
    if (!this.#board.isSolved) this.#move(letters, this.#made + letters);
  }

  /** @param {string} last */
  #takeBack(last) {
    this.#move(undoing(last), this.#made.slice(0, this.#made.length - last.length));
  }

  /**
   * @param {string} letters
   * @param {string} made All the moves that count afterwards.
   */
  #move(letters, made) {
    this.#board.move(letters);
    this.#made = made;
    if (this.#way !== null) this.#way = wayAfter(this.#way, letters);
    this.#board.announce([]);
    byId("hint-words").textContent = "";
    address.note({ moves: made });
    this.#report();
  }

  async #hint() {
    if (this.#board.isSolved) return;
    const made = this.#made;
    const given = {
      ...this.#puzzle.question,
      ...boardFields(this.#board.rows),
      bestIn: SECONDS_FOR_HINT,
      improve: this.#way,
    };
    /** @type {import("../package/solver.js").Result} */
    const { moves, length, optimal, error } = await ask("solve", given, { signal: this.#left });
    if (moves === null) throw new Error(error);
    if (made !== this.#made) return;
    this.#way = moves;
    const [words] = this.#board.announce(this.#movesIn(moves).slice(0, 1));
    byId("hint-words").textContent =
      `Slide ${words}. ${optimal ? "" : "At most "}${counted(Number(length), "move")} to go.`;
  }

  #report() {
    const count = this.#movesIn(this.#made).length;
    const moves = counted(count, moveNoun(this.#puzzle.question.metric ?? "single"));
    const { length, lowerBound } = this.#par;
    const over = count - length;
    const againstPar = !Number.isFinite(over)
      ? ""
      : over === 0
        ? ", at par"
        : `, ${Math.abs(over)} ${over > 0 ? "over" : "under"} par`;
    byId("score").textContent = this.#board.isSolved ? `Solved in ${moves}${againstPar}` : `${moves} so far`;
    byId("par").textContent = Number.isFinite(length)
      ? `Par is ${length}, the fewest ${length === lowerBound ? "possible" : "known"}.`
      : "";
    setUsable("hint", !this.#board.isSolved);
    for (const id of ["undo", "restart"]) setUsable(id, count > 0);
  }
}

/**
 * @param {import("./library.js").Puzzle} puzzle
 * @param {AbortSignal} left
 */
export async function showGame(puzzle, left) {
  byId("hint-words").textContent = "";
  await new Game(puzzle, left).start();
}
