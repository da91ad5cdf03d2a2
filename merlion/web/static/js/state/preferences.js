import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";

const KEY = "merlion.preferences";
const DEFAULTS = {
  fourColours: false,
  sound: true,
  shortcuts: true,
  chat: true,
  muted: /** @type {string[]} */ ([]),
};

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...recall("localStorage", KEY) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("localStorage", KEY, Object.assign(preferences, changes));
  redraw();
}
