// Two-player tables, kept between visits. One that is lost or refused is only solved again.

const CACHE = "chalker-tables";
const MOST_TABLES = 8;

/** @param {string} name */
const addressOf = (name) => new URL(`table/${name}`, import.meta.url);

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function keptTable(name) {
  try {
    const kept = await (await caches.open(CACHE)).match(addressOf(name));
    return kept && new Uint8Array(await kept.arrayBuffer());
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} table
 */
export async function keepTable(name, table) {
  try {
    const cache = await caches.open(CACHE);
    for (const oldest of (await cache.keys()).slice(0, 1 - MOST_TABLES)) await cache.delete(oldest);
    await cache.put(addressOf(name), new Response(/** @type {BodyInit} */ (table)));
  } catch {
    self.postMessage("The chances for this match were not saved, so the next visit will work them out again.");
  }
}
