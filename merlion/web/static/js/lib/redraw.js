/** The page is drawn when something changes, and at the moments that its last drawing asked for. */

let draw = () => {};
let isDue = false;
let timer = 0;
let timerDueAt = Infinity;
let drawings = 0;

/** @param {() => void} drawPage */
export function onRedraw(drawPage) {
  draw = drawPage;
}

/** The number of the drawing that is under way, or else of the latest. */
export const drawingNumber = () => drawings;

/** Not on an animation frame, since a tab in the background must still change its title. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(redrawNow);
}

export function redrawNow() {
  clearTimeout(timer);
  isDue = false;
  timerDueAt = Infinity;
  drawings++;
  draw();
}

/**
 * True once a moment has come. Until then, the page is due to be drawn again when it does.
 * @param {number} moment By `performance.now`.
 */
export function hasPassed(moment) {
  const wait = moment - performance.now();
  if (wait > 0 && moment < timerDueAt) {
    clearTimeout(timer);
    timerDueAt = moment;
    timer = setTimeout(redraw, Math.ceil(wait));
  }
  return wait <= 0;
}
