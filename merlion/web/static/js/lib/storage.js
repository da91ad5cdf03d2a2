/** Some browsers refuse storage to a page. It then works, but forgets on a reload. */

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} key
 * @returns {any} Undefined if there is nothing that can be read.
 */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value Undefined removes the key.
 */
export function remember(store, key, value) {
  try {
    if (value === undefined) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}

/**
 * Read every value whose key starts with `prefix`.
 * @param {Store} store
 * @param {string} prefix
 */
export function recallAll(store, prefix) {
  try {
    const keys = Object.keys(window[store]).filter((key) => key.startsWith(prefix));
    return keys.sort().flatMap((key) => recall(store, key) ?? []);
  } catch {
    return [];
  }
}
