/** Some browsers refuse storage to a page. It then works, but forgets on a reload. */

/**
 * @param {"localStorage" | "sessionStorage"} store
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
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
export function remember(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}
