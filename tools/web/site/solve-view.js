// The view that finds a solution, and leads through it.
import { undoing, wayAfter } from "../../pages/board.js";
import { byId, selectById } from "../../pages/dom.js";
import { lengthInWords, Player } from "../../pages/player.js";
import { address, boardFields } from "./address.js";
import { offerTables } from "./large-tables.js";
import { ask } from "./library.js";
import { nothingKnown, search } from "./searches.js";

const player = new Player();

// After so long, the user may be making the move that is shown, in a game that this page cannot see.
const MILLISECONDS_TO_REPLACE = 2000;

class Solving {
  #puzzle;
  #left;
  #best = nothingKnown();
  /** @type {{ moves: string, length: number } | null} What the player has. */
  #shown = null;
  #firstShownAt = Infinity;
  /** The moves from the player's start, as far as they are known. After a slip, they come before they are shown. */
  #way = address.get("moves");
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
    let made = "";
    player.show(this.#puzzle, null, { notation: address.get("notation") ?? "tile" });
    player.onChange = () => {
      if (this.#left.aborted) return;
      made = player.made;
      address.note({ move: player.position, notation: player.notation });
      this.#report();
    };
    player.onSlip = (letters) => {
      this.#way &&= wayAfter(this.#way.slice(made.length), letters);
      made = "";
      this.#startHere(this.#way);
    };
    address.carry = () => (player.isSolved ? {} : boardFields(player.rows));
    byId("stop").onclick = () => this.#running?.abort();
    byId("search-on").onclick = () =>
      player.position > 0 ? this.#startHere(this.#way?.slice(made.length)) : this.#search("longer");
    byId("use-shorter").onclick = () =>
      player.position > 0 ? this.#startHere(undoing(made) + this.#best.moves) : this.#show(String(this.#best.moves));
    this.#report();
    if (this.#way) await this.#takeAddressed(this.#way, Number(address.get("move")));
    await this.#search("usual");
  }

  /**
   * The position that has been reached becomes a new start.
   * @param {string | undefined} moves A first solution of it.
   */
  #startHere(moves) {
    address.go("solve", { ...boardFields(player.rows), moves });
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
      this.#way = undefined;
      byId("trouble").textContent = "The moves in this address do not solve its board, so here is a new solution.";
    }
  }

  /** @param {"usual" | "longer"} plan */
  async #search(plan) {
    this.#left.throwIfAborted();
    const running = (this.#running = new AbortController());
    this.#report();
    try {
      await search(this.#puzzle, plan, this.#best, { signal: running.signal, onChange: () => this.#takeBest() });
    } finally {
      this.#running = null;
      this.#report();
    }
  }

  // A shorter solution takes the place of the one that is shown only if the user cannot have parted from it.
  async #takeBest() {
    const { moves, length } = this.#best;
    if (moves !== null && length < (this.#shown?.length ?? Infinity)) {
      const isFresh = player.position === 0 && performance.now() - this.#firstShownAt < MILLISECONDS_TO_REPLACE;
      const [made, next] = [player.made, this.#shown?.moves.slice(player.made.length).match(/(.)\1*/)?.[0] ?? ""];
      const goesOnAlike = moves.startsWith(made + next) && moves[made.length + next.length] !== next[0];
      if (isFresh || goesOnAlike) await this.#show(moves, player.position);
    }
    this.#report();
  }

  /** @param {string} moves */
  async #show(moves, position = 0) {
    const before = player.position;
    const spelled = await ask("spell", { ...this.#puzzle.question, moves }, { signal: this.#left });
    if (!spelled.solves) throw new Error("the moves do not solve the board");
    if (player.position !== before) return;
    this.#shown = { moves, length: spelled.blank.length };
    this.#way = moves;
    this.#firstShownAt = Math.min(this.#firstShownAt, performance.now());
    player.show(this.#puzzle, spelled, { position });
    address.note({ moves });
    player.onChange();
  }

  #report() {
    if (this.#left.aborted) return;
    const { length, lowerBound } = this.#best;
    const shown = this.#shown?.length;
    const isRunning = this.#running !== null && length !== lowerBound;
    // To take the shorter solution, the moves that have been made must be taken back.
    const saved = shown === undefined ? 0 : shown - length - 2 * player.position;
    const summary = this.#summary();
    if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
    const whileRunning = shown === undefined ? "Searching…" : "Searching for a shorter way…";
    const afterwards = shown && shown === lowerBound ? "Tap each tile that you slide." : "";
    byId("activity").textContent = isRunning ? whileRunning : afterwards;
    byId("stop").hidden = !isRunning;
    byId("search-on").hidden = isRunning || shown === lowerBound || saved > 0 || player.isSolved;
    byId("search-on").textContent = player.position > 0 ? "Search for a shorter way from here" : "Search longer";
    byId("use-shorter").hidden = saved <= 0;
    byId("use-shorter").textContent = `Take a way that saves ${saved}`;
  }

  #summary() {
    if (!this.#shown) return "No solution yet";
    if (this.#shown.length === 0) return "This board is solved";
    return lengthInWords(this.#shown.length, this.#best.lowerBound, this.#puzzle.question.metric ?? "single");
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
