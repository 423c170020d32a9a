// The site's one way to the solver, whose questions are in tools/web/wasm/questions.cc.
import { rowsOf } from "../../pages/board.js";
import { browserPlatform } from "../package/browser-platform.js";
import { Connection } from "../package/connection.js";
import { boardFields, tilesText } from "./address.js";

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

// It suits a telephone, and keeps each step of a beam short, between which a stop is seen.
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

/** @param {number[][]} rows */
export const hasIdenticalTiles = (rows) => new Set(rows.flat()).size < rows.flat().length;

/**
 * A random board that can reach the goal. The tiles that a goal does not name fill its open cells for that.
 * @param {Puzzle} puzzle
 * @returns {Promise<number[][]>}
 */
export async function randomBoard({ board, goal, goalTiles }) {
  const wanted = goalTiles.flat();
  const spare = board.flat().filter((tile) => !wanted.includes(tile));
  const whole = wanted.map((tile) => (tile < 0 ? Number(spare.shift()) : tile));
  const given = { size: boardFields(board).size, seed: Math.floor(Math.random() * 2 ** 32) };
  const [rows] = await ask("scramble", {
    ...given,
    goal: wanted.includes(-1) ? tilesText(rowsOf(whole, board[0].length)) : goal,
  });
  return rows;
}

/** @param {unknown} error */
export function sentenceOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
