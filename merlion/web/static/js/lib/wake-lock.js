/** Keeps the screen on. A browser takes the lock away whenever the page is hidden. */

/** False on plain HTTP, except at localhost. */
export const canKeepAwake = "wakeLock" in navigator;

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} It gives null if the browser refused. */
let request = null;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted && canKeepAwake && !document.hidden;
  if (isWanted) {
    request ??= navigator.wakeLock.request().catch(() => null);
  } else {
    request?.then((lock) => lock?.release());
    request = null;
  }
}

/** Ask again if the lock was refused or lost. Safari grants one only after a press. */
export async function renewWakeLock() {
  const asked = request;
  const lock = await asked;
  if (asked !== request || lock?.released === false) return;
  request = null;
  keepAwake(isWanted);
}
