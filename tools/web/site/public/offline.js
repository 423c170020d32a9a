// The service worker. It keeps the site's files, and answers from them. assemble.js fills in their names, and a hash by
// which a browser sees that there is a new version.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `slidestar-site ${worker.registration.scope} `;
const CACHE = `${PREFIX}{{hash}}`;
const FILES = ["./", ..."{{files}}".split(" ").filter((name) => name !== "index.html")];

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
}

// A new version takes over once no page uses the old one, so that a page never gets files of both.
async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function keptOrFetched(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(keptOrFetched(event.request)));
