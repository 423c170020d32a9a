// The site's one way to the solver, whose questions are in tools/web/wasm/questions.cc.
import { browserPlatform } from "../package/browser-platform.js";
import { Connection } from "../package/connection.js";

/** @typedef {{ size?: string, board?: string, goal?: string, metric?: string }} Question As the address has it. */

/**
 * What the library says of a question without a search.
 * @typedef {object} Inspection
 * @property {number[][]} board
 * @property {string} goal
 * @property {number[][]} goalTiles
 * @property {boolean} isWholeGoal
 * @property {boolean} solvable
 * @property {string | null} nearerGoal
 * @property {string[]} goalsWithinReach
 * @property {[number, number] | null} swappedTiles
 */

/** @typedef {Inspection & { question: Question, picture?: string }} Puzzle */

// It suits a telephone, and a beam that fits in it answers a stop within a tenth of a second.
const MEMORY = 96 << 20;

export const connect = () => new Connection(browserPlatform, { memory: MEMORY });

let connection = connect();

/** @type {Connection["ask"]} */
export const ask = (...question) => connection.ask(...question);

/** A fresh solver sees the tables that the browser keeps now. */
export function reconnect(fresh = connect()) {
  connection.close();
  connection = fresh;
}

/** @param {unknown} error */
export function sentenceOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
