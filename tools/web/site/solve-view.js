// The view that finds a solution, and leads through it.
import { undoing } from "../../pages/board.js";
import { byId, counted, selectById } from "../../pages/dom.js";
import { lengthInWords, Player } from "../../pages/player.js";
import { address, boardFields } from "./address.js";
import { offerTables } from "./large-tables.js";
import { ask } from "./library.js";
import { nothingKnown, search } from "./searches.js";

const player = new Player();

class Solving {
  #puzzle;
  #left;
  #best = nothingKnown();
  /** @type {{ moves: string, length: number } | null} What the player has. It is not replaced while it is followed. */
  #shown = null;
  /** @type {AbortController | null} */
  #running = null;

  /**
   * @param {import("./library.js").Puzzle} puzzle
   * @param {AbortSignal} left
   */
  constructor(puzzle, left) {
    this.#puzzle = puzzle;
    this.#left = left;
    left.addEventListener("abort", () => {
      this.#running?.abort();
      player.pause();
    });
  }

  async start() {
    const [moves, position] = [address.get("moves"), Number(address.get("move"))];
    player.show(this.#puzzle, null, { notation: address.get("notation") ?? "tile" });
    player.onChange = () => address.note({ move: player.position, notation: player.notation });
    player.onSlip = (letters) => this.#mend(letters);
    byId("stop").onclick = () => this.#running?.abort();
    byId("search-on").onclick = () => this.#search("longer");
    byId("use-shorter").onclick = () => this.#show(String(this.#best.moves));
    this.#report();
    if (moves) await this.#takeAddressed(moves, position);
    await this.#search("usual");
  }

  /**
   * @param {string} moves
   * @param {number} position
   */
  async #takeAddressed(moves, position) {
    try {
      await this.#show(moves, position);
      Object.assign(this.#best, this.#shown);
    } catch {
      this.#left.throwIfAborted();
      byId("trouble").textContent = "The moves in this address do not solve its board, so here is a new solution.";
    }
  }

  /** @param {"usual" | "longer"} plan */
  async #search(plan) {
    const running = (this.#running = new AbortController());
    this.#report();
    try {
      await search(this.#puzzle, plan, this.#best, { signal: running.signal, onChange: () => this.#takeBest() });
    } finally {
      this.#running = null;
      if (!this.#left.aborted) this.#report();
    }
  }

  async #takeBest() {
    const { moves, length } = this.#best;
    const isShorter = moves !== null && length < (this.#shown?.length ?? Infinity);
    if (isShorter && player.position === 0) await this.#show(moves);
    this.#report();
  }

  /** @param {string} moves */
  async #show(moves, position = 0) {
    const before = player.position;
    const spelled = await ask("spell", { ...this.#puzzle.question, moves }, { signal: this.#left });
    if (!spelled.solves) throw new Error("the moves do not solve the board");
    if (player.position !== before) return;
    this.#shown = { moves, length: spelled.blank.length };
    player.show(this.#puzzle, spelled, { position });
    address.note({ moves, move: player.position });
    this.#report();
  }

  /**
   * The board after the slip is a new start. Taking the slip back is a first solution of it.
   * @param {string} letters
   */
  async #mend(letters) {
    const reached = boardFields(player.rows);
    const moves = this.#shown && undoing(letters) + player.rest;
    this.#running?.abort();
    const question = { ...this.#puzzle.question, ...reached };
    const { end } = await ask("spell", { ...question, moves: letters }, { signal: this.#left });
    const slipped = boardFields(end);
    const mended = await ask("solve", { ...question, ...slipped, bestIn: 0.1, improve: moves }, { signal: this.#left });
    address.go("solve", { ...slipped, moves: mended.moves });
  }

  #report() {
    const { length, lowerBound } = this.#best;
    const shown = this.#shown?.length;
    const isProved = length === lowerBound;
    const isRunning = this.#running !== null && !isProved;
    const summary =
      shown === undefined
        ? "No solution yet"
        : shown === 0
          ? "This board is solved"
          : lengthInWords(shown, lowerBound, this.#puzzle.question.metric ?? "single");
    if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
    const whileRunning = shown === undefined ? "Searching…" : "Searching for a shorter way…";
    const afterwards = shown && shown === lowerBound ? "Tap each tile that you slide." : "";
    byId("activity").textContent = isRunning ? whileRunning : afterwards;
    byId("stop").hidden = !isRunning;
    byId("search-on").hidden = isRunning || isProved;
    byId("use-shorter").hidden = shown === undefined || length >= shown;
    byId("use-shorter").textContent = `Start again with ${counted(length, "move")}`;
  }
}

/**
 * @param {import("./library.js").Puzzle} puzzle
 * @param {AbortSignal} left
 */
export async function showSolution(puzzle, left) {
  const metric = selectById("metric");
  metric.value = puzzle.question.metric ?? "single";
  metric.onchange = () => address.go("solve", { metric: metric.value === "multi" ? "multi" : "" });
  byId("edit-reached").onclick = () => address.go("board", boardFields(player.rows));
  document.onkeydown = (event) => player.onKey(event);
  offerTables(puzzle);
  await new Solving(puzzle, left).start();
}
