import { Worker } from "node:worker_threads";
import { startSolver } from "./solver.js";

/** @type {import("./connection.js").Platform} */
const nodePlatform = {
  startThread(onMessage, onFailure) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (error) => onFailure(String(error)));
    return {
      post(request) {
        worker.ref();
        worker.postMessage(request);
      },
      rest: () => worker.unref(),
      end: () => worker.terminate(),
    };
  },

  newFlag() {
    const handle = new Int32Array(new SharedArrayBuffer(4));
    return { handle, raise: () => Atomics.store(handle, 0, 1) };
  },
};

/** @type {typeof import("./browser.js").createSolver} */
export const createSolver = (settings = {}) => startSolver(nodePlatform, settings);
