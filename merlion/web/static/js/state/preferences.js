import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";

const KEY = "merlion.preferences";
const DEFAULTS = {
  fourColours: false,
  sound: true,
  /** With `sound`, the table's own sounds as well as that of the player's turn. */
  tableSounds: true,
  notifications: false,
  keepAwake: true,
  shortcuts: true,
  chat: true,
  muted: /** @type {string[]} */ ([]),
  inBigBlinds: false,
  warnsOfFreeCheck: true,
  /** Raises before the flop, in big blinds. */
  preflopSizes: [2, 2.5, 3],
  /** Later bets, as percentages of the pot. */
  potSizes: [50, 75, 100],
};

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...recall("localStorage", KEY) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("localStorage", KEY, Object.assign(preferences, changes));
  redraw();
}
