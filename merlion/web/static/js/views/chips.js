/** Amounts on the felt are drawn here as chips, and written in chips or in big blinds. */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { chips, shortChips } from "../lib/format.js";
import { memoize } from "../lib/memoize.js";
import { preferences } from "../state/preferences.js";

/** @type {[number, string][]} The colours are those of a casino's chips. */
const DENOMINATIONS = [
  [1e6, "#e9d8a6"],
  [250000, "#8d5b34"],
  [100000, "#f08fc0"],
  [25000, "#28b8c7"],
  [5000, "#f07c22"],
  [1000, "#f0c419"],
  [500, "#8e4fd0"],
  [100, "#23262d"],
  [25, "#27a757"],
  [5, "#d9352f"],
  [1, "#c9d6e4"],
];
const CHIPS_IN_A_STACK = 5;

export const chipStacks = memoize(
  /**
   * The fewest chips that make an amount, largest first, as far as they fit.
   * @param {number} amount
   * @param {number} [mostStacks]
   */
  (amount, mostStacks = 1) => {
    /** @type {string[]} */
    const colours = [];
    for (const [value, colour] of DENOMINATIONS)
      for (; amount >= value && colours.length < mostStacks * CHIPS_IN_A_STACK; amount -= value)
        colours.push(colour);
    const stacks = Array.from(
      { length: Math.ceil(colours.length / CHIPS_IN_A_STACK) },
      (_, index) => colours.slice(index * CHIPS_IN_A_STACK, (index + 1) * CHIPS_IN_A_STACK),
    );
    return h(
      "span.chips",
      { "aria-hidden": true },
      stacks.map((stack) =>
        h(
          "span",
          {},
          stack.map((colour) => h("span.chip", { vars: { colour } })),
        ),
      ),
    );
  },
);

/** @param {TableState} table The big blind, if the player reads amounts in those, or else 0. */
export const bigBlindUnit = ({ rules, blinds }) =>
  preferences.inBigBlinds && rules.forced_bets === "blinds" ? blinds[1] : 0;

/**
 * @param {number} amount
 * @param {number} bigBlind
 */
export const inBigBlinds = (amount, bigBlind) =>
  chips(
    Number((amount / bigBlind).toFixed(amount < bigBlind ? 3 : amount < 10 * bigBlind ? 2 : 1)),
  );

/**
 * @param {TableState} table
 * @param {number} amount
 * @param {number} exactBelow From here on it is rounded, as in "1.25M".
 */
export function amountAt(table, amount, exactBelow = Infinity) {
  const bigBlind = bigBlindUnit(table);
  if (!bigBlind) return shortChips(amount, exactBelow);
  const isLong = exactBelow < Infinity && amount >= 100 * bigBlind;
  const number = isLong
    ? shortChips(Math.floor(amount / bigBlind), 1000)
    : inBigBlinds(amount, bigBlind);
  return `${number} BB`;
}
