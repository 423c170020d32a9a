import { browserPlatform } from "./browser-platform.js";
import { startSolver } from "./solver.js";

/** @typedef {import("./solver.js").Solver} Solver */
/** @typedef {import("./solver.js").Board} Board */
/** @typedef {import("./solver.js").Result} Result */
/** @typedef {import("./solver.js").Hints} Hints */
/** @typedef {import("./solver.js").Verdict} Verdict */

/**
 * Starts a solver on a thread of its own.
 * @param {{ memory?: number }} [settings] `memory` is the searches' budget in bytes, 256 MiB by default.
 * @returns {Promise<Solver>}
 */
export const createSolver = (settings = {}) => startSolver(browserPlatform, settings);
