import { h } from "../lib/dom.js";

/** Each is a line drawing on a square of 24. */
const PATHS = {
  chat: "M5 4h14q2 0 2 2v9q0 2-2 2h-8l-5 4v-4H5q-2 0-2-2V6q0-2 2-2z",
  history: "M4 12a8 8 0 1 0 3-6.2L4 9m0-5v5h5m3-1v4l3 2",
  menu: "M4 6h16M4 12h16M4 18h16",
};

/** @param {keyof typeof PATHS} name Its button needs a label, since it has no text. */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
