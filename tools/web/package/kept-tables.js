// The large tables in the browser's cache storage, where every solver of the site finds them.

const CACHE = "slidestar-tables";

/**
 * Storage may be switched off, or full. Everything but the keeping of tables works without it.
 * @template Value
 * @param {(cache: Cache) => Promise<Value>} use
 * @param {Value} otherwise
 */
async function withCache(use, otherwise) {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return otherwise;
  }
}

/** A blob takes no memory until it is read. */
export const keptTables = () =>
  withCache(async (cache) => {
    const tables = [];
    for (const request of await cache.keys()) {
      const kept = await cache.match(request);
      if (kept) tables.push({ name: request.url.replace(/.*\//, ""), data: await kept.blob() });
    }
    return tables;
  }, []);

export const deleteKeptTables = () => withCache(() => caches.delete(CACHE), false);

/**
 * Keeps all of them or none, and returns which.
 * @param {string[]} names
 * @param {(name: string) => Uint8Array<ArrayBuffer>} bytesOf
 */
export async function keepTables(names, bytesOf) {
  const areKept = await withCache(async (cache) => {
    for (const name of names) await cache.put(`/${CACHE}/${name}`, new Response(bytesOf(name)));
    return true;
  }, false);
  if (!areKept) await deleteKeptTables();
  return areKept;
}
