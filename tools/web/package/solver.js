// The package's interface. It turns boards and moves into text; the library reads and checks them.
import { Connection } from "./connection.js";

/** @typedef {import("./connection.js").Watching} Watching */
/** @typedef {number | string} Tile 0 is the blank. In a goal, "?" is any tile. */
/** @typedef {string | ArrayLike<Tile> | ArrayLike<ArrayLike<Tile>>} Board Text, a list of tiles or a list of rows. */
/** @typedef {number | string | [number, number]} Size The side of a square, "WxH", or the width and the height. */
/** @typedef {string | readonly (string | number)[]} Moves Text, or a list with a move in each item. */

/**
 * @typedef {object} Question
 * @property {Board} [goal] "last" (the default), "first", "snail", "row", "fringe" or a board.
 * @property {Size} [size] For a flat list of tiles that is no square.
 * @property {"single" | "multi"} [metric] Whether sliding several tiles of a line is one move.
 * @property {number | null} [timeout] In seconds.
 * @property {number | null} [bestIn] Settles for the shortest solution that is found in so many seconds.
 * @property {number} [within] Settles for a solution of at most so many times the least length.
 * @property {string} [partition] Names the tables, which are then built whatever their size.
 */

/**
 * @typedef {object} Method
 * @property {"auto" | "ida" | "astar" | "ucs" | "plain-ida" | "bfs" | "dfs" | "greedy"} [algorithm]
 * @property {"auto" | "zero" | "misplaced" | "manhattan" | "linear-conflict" | "pdb" | "euclidean"} [heuristic]
 * @property {number | null} [weight] Asks for A* with f = g + weight * h.
 * @property {boolean} [allSolutions] Counts all shortest solutions, and lists `maxListed` of them.
 * @property {number} [maxListed]
 */

/** @typedef {{ improve?: Moves | null }} Improving With `bestIn`: a known solution, which the answer is never longer than. */

/**
 * @typedef {object} Result
 * @property {"solved" | "unsolvable" | "limit"} status
 * @property {number | null} length
 * @property {string | null} moves Where the blank goes: U, D, L or R for each tile that is moved.
 * @property {boolean} optimal Whether the length is proved least.
 * @property {number} lowerBound
 * @property {"" | "timeout" | "memory" | "length"} cause Of a limit.
 * @property {string} error That cause, in words.
 * @property {string[]} solutions
 * @property {number} solutionCount
 * @property {number} expanded
 * @property {number} generated
 * @property {number} maxQueue
 * @property {number} seconds
 */

/**
 * For each legal move, the fewest moves that are known to be left after it, or -1 if the board is unsolvable. `results`
 * is not enumerable, and has the Result for the board after each move.
 * @typedef {Record<string, number> & { readonly results: Record<string, Result> }} Hints
 */

/**
 * What is unknown or does not apply is null.
 * @typedef {object} Verdict
 * @property {boolean} passed
 * @property {boolean | null} solves Null if the moves cannot be read.
 * @property {number | null} length
 * @property {number | null} optimalLength
 * @property {number | null} excess
 * @property {number[] | null} lostAt The moves, from 1, that did not bring the board nearer to the goal.
 * @property {number | null} remaining
 * @property {number | null} bestLength
 * @property {number | null} bestRemaining
 * @property {number | null} illegalMove
 * @property {number | null} singleTileLength
 * @property {number | null} multiTileLength
 * @property {number | null} lowerBound
 * @property {string} error Why the moves did not pass.
 * @property {string} advice
 * @property {"" | "input" | "timeout" | "memory" | "length"} cause
 */

/**
 * @typedef {object} Scrambling
 * @property {Size} [size]
 * @property {number} [count]
 * @property {number | null} [seed] The same seed gives the same boards as the command does.
 * @property {number | [number, number] | null} [length] Of the shortest solutions, or a range of lengths.
 * @property {Board} [goal]
 * @property {number | null} [timeout] For finding each board of a length, 60 seconds by default.
 * @property {string} [partition]
 */

const USUAL_TIMEOUT = 60;

/** @param {string} message */
const refusal = (message) => new Error(message, { cause: "input" });

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>}
 */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** @param {Size | null | undefined} size */
function sizeText(size) {
  if (typeof size === "number") return `${size}x${size}`;
  return Array.isArray(size) ? size.join("x") : size;
}

/** @param {ArrayLike<Tile>} tiles */
function rowText(tiles) {
  const all = Array.from(tiles);
  if (all.some(isList)) throw refusal("a board is a list of tiles or a list of rows, and this has the shape of many");
  return all.map((tile) => String(tile ?? "").trim() || "_").join(" ");
}

/**
 * The board as text, and its size if that is known.
 * @param {Board} board
 * @param {Size} [size]
 */
function boardText(board, size) {
  const given = sizeText(size);
  if (typeof board === "string") return { board, size: given };
  if (!isList(board)) throw refusal(`a board is text, a list of tiles or a list of rows, not ${String(board)}`);
  const items = Array.from(/** @type {ArrayLike<any>} */ (board));
  if (items.length === 0 || !items.every(isList)) return { board: rowText(items), size: given };
  const shape = `${items[0].length}x${items.length}`;
  if (given && given !== shape) throw refusal(`the board is ${shape} (width x height), not ${given}`);
  return { board: items.map(rowText).join("/"), size: shape };
}

/** @param {Moves | null | undefined} moves */
const movesText = (moves) => (Array.isArray(moves) ? moves.join(", ") : moves);

/**
 * Refuses what JSON cannot carry. It would turn a number that is not finite into null, which stands for the default.
 * @param {Record<string, unknown>} options
 */
function checkValues(options) {
  for (const [name, value] of Object.entries(options)) {
    const isNoTimeout = name === "timeout" && value === Infinity;
    if (typeof value === "function") throw refusal(`there is no option "${name}" that takes a function`);
    if (typeof value === "bigint") throw refusal(`${name} must be a number, and not a BigInt`);
    if (typeof value === "number" && !Number.isFinite(value) && !isNoTimeout)
      throw refusal(`${name} cannot be ${value}`);
  }
  if (options.bestIn === 0) throw refusal("bestIn must be above 0");
}

export class Solver {
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * A shortest solution, unless the options settle for less. Rejects a bad board or option.
   * @param {Board} board
   * @param {Question & Method & Improving & Watching} [options]
   * @returns {Promise<Result>}
   */
  async solve(board, options = {}) {
    return this.#ask("solve", { ...options, ...boardText(board, options.size), improve: movesText(options.improve) });
  }

  /**
   * With the metric "multi", the moves are slides such as "R" and "RR". Rejects if a search hits a limit.
   * @param {Board} board
   * @param {Question & Improving & Watching} [options]
   * @returns {Promise<Hints>}
   */
  async hint(board, options = {}) {
    /** @type {[string, Result][]} */
    const results = await this.#ask("hint", {
      ...options,
      ...boardText(board, options.size),
      improve: movesText(options.improve),
    });
    const stopped = results.find(([, result]) => result.status === "limit");
    if (stopped) throw new Error(`after ${stopped[0]}: ${stopped[1].error}`, { cause: stopped[1].cause });
    const hints = Object.fromEntries(results.map(([move, result]) => [move, result.length ?? -1]));
    return /** @type {Hints} */ (Object.defineProperty(hints, "results", { value: Object.fromEntries(results) }));
  }

  /**
   * Replays the moves, and compares them with the fewest possible unless `search` is false. Rejects a bad board, but
   * not bad moves.
   * @param {Board} board
   * @param {Moves | null} moves
   * @param {Question & { notation?: "blank" | "tile" | "numbers", search?: boolean } & Watching} [options]
   * @returns {Promise<Verdict>}
   */
  async check(board, moves, { timeout = USUAL_TIMEOUT, ...options } = {}) {
    return this.#ask("check", {
      ...options,
      ...boardText(board, options.size),
      moves: movesText(moves),
      timeout: options.bestIn ? null : timeout,
    });
  }

  /**
   * Random solvable boards, each as a list of rows. The size and the count may as well be among the options.
   * @param {[size?: Size, count?: number, options?: Scrambling & Watching]
   *   | [size: Size, options: Scrambling & Watching]
   *   | [options: Scrambling & Watching]} given
   * @returns {Promise<number[][][]>}
   */
  async scramble(...given) {
    const hasOptions = typeof given.at(-1) === "object" && !Array.isArray(given.at(-1));
    const [size, count] = /** @type {[Size?, number?]} */ (hasOptions ? given.slice(0, -1) : given);
    const named = /** @type {Scrambling & Watching} */ (hasOptions ? given.at(-1) : {});
    const options = { size, count, timeout: USUAL_TIMEOUT, ...named };
    const [length, longest] = Array.isArray(options.length) ? options.length : [options.length];
    if (Number(longest) < Number(length)) throw refusal(`the lengths ${length} to ${longest} are in the wrong order`);
    const seed = options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    return this.#ask("scramble", { ...options, size: sizeText(options.size), seed, length, longest });
  }

  /**
   * Builds the large 4x4 tables, with which hard boards take a small part of the time. A browser keeps them for later
   * solvers of the same site.
   * @param {Watching} [watching]
   * @returns {Promise<boolean>} Whether they are kept.
   */
  async buildTables(watching = {}) {
    return Boolean(await this.#connection.ask("buildTables", {}, watching));
  }

  /** Ends the thread. Calls that are still open reject. */
  close() {
    this.#connection.close();
  }

  /**
   * @param {string} question
   * @param {{ goal?: Board } & Watching & Record<string, unknown>} options
   */
  #ask(question, { signal, onProgress, onTableProgress, goal, ...given }) {
    checkValues(given);
    const watching = { signal, onProgress, onTableProgress };
    const wanted = boardText(goal ?? "last");
    return this.#connection.ask(question, { ...given, goal: wanted.board, size: given.size ?? wanted.size }, watching);
  }
}

/**
 * @param {import("./connection.js").Platform} platform
 * @param {{ memory?: number }} settings
 */
export async function startSolver(platform, settings) {
  checkValues({ ...settings });
  const connection = new Connection(platform, { ...settings });
  await connection.open();
  return new Solver(connection);
}
