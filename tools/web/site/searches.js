// A first solution at once, then shorter ones, and the proof if it comes. Each round is one call of the solver.
import { ask } from "./library.js";

/** @typedef {{ bestIn: number } | { timeout: number }} Round The best in so many seconds, or a shortest within them. */

/**
 * @typedef {object} Best
 * @property {string | null} moves
 * @property {number} length
 * @property {number} lowerBound
 */

/** Up to this size, the exact search is worth its tables. */
const CELLS_IN_REACH = 16;

/** @type {Record<"quick" | "usual" | "longer", { small: Round[], large: Round[] }>} */
const PLANS = {
  quick: { small: [{ bestIn: 0.02 }, { timeout: 1.5 }], large: [{ bestIn: 0.02 }, { bestIn: 0.5 }] },
  usual: {
    small: [{ bestIn: 0.02 }, { timeout: 1.5 }, { bestIn: 0.5 }, { timeout: 30 }],
    large: [{ bestIn: 0.02 }, { bestIn: 0.25 }, { bestIn: 1 }, { bestIn: 4 }],
  },
  longer: { small: [{ bestIn: 4 }, { timeout: 3600 }], large: [{ bestIn: 15 }, { bestIn: 60 }] },
};

/** @returns {Best} */
export const nothingKnown = () => ({ moves: null, length: Infinity, lowerBound: 0 });

/**
 * Improves `best` in place, and tells of each change. Rejects if no solution at all is found.
 * @param {import("./library.js").Puzzle} puzzle
 * @param {keyof typeof PLANS} plan
 * @param {Best} best
 * @param {{ signal: AbortSignal, onChange: () => void | Promise<void> }} watching
 */
export async function search({ question, board }, plan, best, { signal, onChange }) {
  let limit = "";
  for (const round of PLANS[plan][board.flat().length <= CELLS_IN_REACH ? "small" : "large"]) {
    if (best.length === best.lowerBound) return;
    const onProgress = (/** @type {{ lowerBound: number }} */ { lowerBound }) => {
      if (lowerBound <= best.lowerBound) return;
      best.lowerBound = lowerBound;
      onChange();
      if (lowerBound === best.length) proved.abort();
    };
    const proved = new AbortController();
    const given = { ...question, ...round, improve: "bestIn" in round ? best.moves : null };
    const stop = () => proved.abort();
    signal.addEventListener("abort", stop, { signal: proved.signal });
    signal.throwIfAborted();
    /** @type {import("../package/solver.js").Result | null} */
    const result = await ask("solve", given, { signal: proved.signal, onProgress }).catch((error) => {
      signal.throwIfAborted();
      if (!proved.signal.aborted && error.cause !== "memory" && error.cause !== "tables") throw error;
      limit = error.message; // A round may lack the memory where the next does not.
      return null;
    });
    if (!result) continue;
    limit = result.error;
    best.lowerBound = Math.max(best.lowerBound, result.lowerBound);
    if (result.length !== null && result.length < best.length)
      Object.assign(best, { moves: result.moves, length: result.length });
    await onChange();
  }
  if (best.moves === null) throw new Error(`no solution was found: ${limit}`);
}
