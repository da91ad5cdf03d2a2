/** Text that shows a running clock changes by itself, so that the page need not be redrawn. */
import { h, render } from "./dom.js";
import { clockTime } from "./format.js";

const TICK_MS = 250;

/** @type {Map<Element, () => string>} */
const clocks = new Map();
let timer = 0;

/** @param {() => string} text */
export function ticking(text) {
  const after = (/** @type {Element} */ element) => {
    clocks.set(element, text);
    timer ||= setInterval(tick, TICK_MS);
  };
  return h("span", { after }, text());
}

/**
 * The time left, such as "4:59".
 * @param {number} seconds What was left at the moment `at`.
 */
export function timeLeft(seconds, at = performance.now(), isRunning = true) {
  return ticking(() => clockTime(seconds - (isRunning ? (performance.now() - at) / 1000 : 0)));
}

function tick() {
  for (const [element, text] of clocks) {
    if (element.isConnected) render(element, [text()]);
    else clocks.delete(element);
  }
  if (clocks.size) return;
  clearInterval(timer);
  timer = 0;
}
