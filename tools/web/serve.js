// Shows a folder of static files on localhost, with no more than any static host sends: serve.js FOLDER PORT
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {number} port 0 is any free one.
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname));
      const file = join(folder, path, path.endsWith("/") ? "index.html" : "");
      const contents = await readFile(file);
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(contents);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://localhost:${bound.port}/`, close: () => server.close().closeAllConnections() });
    });
  });
}

if (process.argv[1] === import.meta.filename) {
  try {
    const { address } = await serve(process.argv[2], Number(process.argv[3]));
    console.log(`The site is at ${address} until you press Ctrl-C.`);
  } catch (error) {
    console.error(`The site cannot be shown on port ${process.argv[3]}: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 2;
  }
}
