/** The two frames in which a table shows anything other than its felt and its betting controls. */
/** @import {Child} from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { hasPassed } from "../lib/redraw.js";
import { button, local, problem } from "./widgets.js";

/** A click that comes sooner than this was meant for the betting button that was there. */
const SETTLE_MS = 700;

/**
 * A card, which opens beside the felt or over it.
 * @param {string} title
 * @param {(() => void) | undefined} close
 * @param {Child[]} children
 */
export const tableCard = (title, close, ...children) =>
  h(
    "section.table-card",
    { key: title, "aria-label": title, tabindex: 0 },
    h("div.row.spread.card-head", {}, h("h2", {}, title), close && button("Close", close)),
    ...children,
  );

/**
 * A prompt, which comes unasked. It takes the place of the betting controls, and so covers no card.
 * @param {string} name
 * @param {{title: Child, text?: Child, buttons: Child, failure?: string}} parts
 */
export function tablePrompt(name, { title, text, buttons, failure }) {
  const state = local(`prompt ${name}`, { shownAt: 0 });
  const after = (/** @type {HTMLElement} */ row, /** @type {boolean} */ isNew) => {
    if (isNew) state.shownAt = performance.now();
    row.inert = !hasPassed(state.shownAt + SETTLE_MS);
  };
  return h(
    "section.prompt",
    { key: name, "aria-label": name },
    h("div.words", { role: "status" }, h("h2", {}, title), text && h("p", {}, text)),
    h("div.row", { after }, buttons),
    problem(failure),
  );
}
