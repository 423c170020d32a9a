import { answer, loadEngine, TABLE_FOLDER } from "./engine.js";
import { keepTables, keptTables } from "./kept-tables.js";

/** @typedef {import("./slidestar.js").FileSystem} FileSystem */

// A worker that computes hears no message, and shared memory needs headers that static hosts do not send. But it can
// read a blob's address without waiting, and the main thread can revoke that.
const neverRevoked = URL.createObjectURL(new Blob());

/** @param {string} address */
function isReadable(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** @param {FileSystem} files */
async function linkKeptTables(files) {
  const blobs = await keptTables();
  files.mkdir("/kept");
  files.mount(files.filesystems.WORKERFS, { blobs }, "/kept");
  for (const { name } of blobs) files.symlink(`/kept/${name}`, `${TABLE_FOLDER}/${name}`);
}

/** @param {FileSystem} files */
function keepBuiltTables(files) {
  const names = files.readdir(TABLE_FOLDER).filter((name) => name.endsWith(".pdb"));
  return keepTables(names, (name) => files.readFile(`${TABLE_FOLDER}/${name}`));
}

async function load() {
  const response = await fetch(new URL("./slidestar.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be loaded (${response.status})`);
  const engine = await loadEngine(await response.arrayBuffer());
  await linkKeptTables(engine.FS);
  return engine;
}

const loading = load();
const post = (/** @type {object} */ message) => self.postMessage(message);

self.onmessage = async (/** @type {MessageEvent<import("./engine.js").Request>} */ { data: request }) => {
  try {
    const engine = await loading;
    // A page whose policy forbids reading blobs must not have every search cancelled.
    const last = answer(engine, request, () => !isReadable(request.flag) && isReadable(neverRevoked), post);
    const hasBuilt = request.question === "buildTables" && !last.error && isReadable(request.flag);
    post(hasBuilt ? { answer: await keepBuiltTables(engine.FS) } : last);
  } catch (error) {
    reportError(error);
  }
};
