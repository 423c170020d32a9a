import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { answer, loadEngine } from "./engine.js";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);
const engine = await loadEngine(await readFile(new URL("./slidestar.wasm", import.meta.url)));
const post = (/** @type {object} */ message) => port.postMessage(message);

port.on("message", (/** @type {import("./engine.js").Request} */ request) => {
  post(answer(engine, request, () => Boolean(Atomics.load(request.flag, 0)), post));
});
