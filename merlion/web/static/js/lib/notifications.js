/** The system's notifications. They go through a service worker, since Android has no other way. */

/** @typedef {{tag: string, title: string, body: string, hash: string}} Note A click opens `hash`. */

/** False on plain HTTP, except at localhost, and on an iPhone outside the home screen. */
export const canNotify = "Notification" in window && "serviceWorker" in navigator;

/** @type {Promise<ServiceWorkerRegistration> | null} */
let registration = null;
/** @type {string[] | null} The notes last sent to the worker, in JSON. */
let sent = null;

export const permission = () => (canNotify ? Notification.permission : "denied");

/** Call it from a click. It gives true if the player agrees. */
export const askPermission = async () => (await Notification.requestPermission()) === "granted";

/**
 * Show the notes that are new, and close this page's other notifications.
 * @param {Note[]} notes
 */
export function showOnly(notes) {
  if (permission() !== "granted") return;
  const wanted = notes.map((note) => JSON.stringify(note));
  if (wanted.join() === sent?.join()) return;
  const show = notes
    .filter((_, index) => !sent?.includes(wanted[index]))
    .map(({ hash, ...note }) => ({ ...note, url: new URL(hash, location.href).href }));
  sent = wanted;
  registration ??= register();
  registration.then(
    ({ active }) => active?.postMessage({ show, keep: notes.map(({ tag }) => tag) }),
    () => (registration = null), // The network may be back for the next note.
  );
}

async function register() {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data: url }) => (location.hash = new URL(url).hash);
  await serviceWorker.register("service-worker.js");
  return serviceWorker.ready;
}
