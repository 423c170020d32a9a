// The worker's side: passes questions to the WebAssembly module, whose entry is in tools/web/wasm/questions.cc.
import createModule from "./slidestar.js";

export const TABLE_FOLDER = "/tables";

/**
 * @typedef {object} Request
 * @property {string} question
 * @property {object} given Its arguments.
 * @property {Record<string, Uint8ClampedArray>} files For the module to read, by name.
 * @property {any} flag What the main thread raises to cancel it. Each platform has its own kind. Null for a start.
 */

/** @param {ArrayBuffer | Uint8Array} wasmBinary */
export async function loadEngine(wasmBinary) {
  const module = await createModule({ wasmBinary });
  module.FS.mkdir(TABLE_FOLDER);
  return module;
}

/**
 * Posts the progress, and returns the last message, which has the answer or the error.
 * @param {import("./slidestar.js").Module} module
 * @param {Request} request
 * @param {() => boolean} isCancelled
 * @param {(message: object) => void} post
 * @returns {import("./connection.js").Message}
 */
export function answer(module, { question, given, files }, isCancelled, post) {
  let last = {};
  module.isCancelled = isCancelled;
  module.tell = (text) => {
    last = JSON.parse(text);
    if (!("answer" in last || "error" in last)) post(last);
  };
  // Half of a surrogate pair is no text to the module's parser.
  const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  module.FS.writeFile("/question", JSON.stringify({ question, given }, wellFormed));
  for (const [name, bytes] of Object.entries(files)) module.FS.writeFile(`/${name}`, bytes);
  module._slidestar_answer();
  return last;
}
