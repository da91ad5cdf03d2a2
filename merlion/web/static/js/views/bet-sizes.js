/** The controls that choose how much to bet: presets, a slider, steps and a box. */
/** @import {Turn} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { chips, parseChips } from "../lib/format.js";
import { redraw } from "../lib/redraw.js";
import { preferences } from "../state/preferences.js";
import { amountAt, bigBlindUnit, inBigBlinds } from "./chips.js";
import { bound, button } from "./widgets.js";

/** @type {Record<number, string>} */
const POT_NAMES = { 25: "¼ pot", 33: "⅓ pot", 50: "½ pot", 67: "⅔ pot", 75: "¾ pot", 100: "Pot" };

/**
 * @typedef {{typed: string, chosen: number | null}} SizeState `chosen` is the exact amount, which
 *   the text may round. It is null once the player has typed.
 * @typedef {{amount: number, problem: string}} Size
 */

/**
 * @param {SizeState} state
 * @param {TableState} table
 * @param {number} amount It is brought within what is legal.
 */
export function chooseSize(state, table, amount) {
  const [least, most] = table.turn?.raise ?? [0, 0];
  const bigBlind = bigBlindUnit(table);
  state.chosen = Math.max(least, Math.min(most, Math.round(amount)));
  state.typed = bigBlind ? inBigBlinds(state.chosen, bigBlind) : chips(state.chosen);
}

/**
 * @param {SizeState} state
 * @param {TableState} table
 * @returns {Size}
 */
export function readSize({ typed, chosen }, table) {
  const [least, most] = table.turn?.raise ?? [0, 0];
  const bigBlind = bigBlindUnit(table);
  try {
    const amount = chosen ?? (bigBlind ? parseBigBlinds(typed, bigBlind) : parseChips(typed));
    const range = `${amountAt(table, least)} to ${amountAt(table, most)}`;
    const isLegal = least <= amount && amount <= most;
    return { amount, problem: isLegal ? "" : `Choose an amount from ${range}.` };
  } catch (error) {
    return { amount: 0, problem: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {string} text Some phones' keypads have a comma for the decimal point.
 * @param {number} bigBlind
 */
function parseBigBlinds(text, bigBlind) {
  const number = Number(text.replace(/bb|,(?=\d{3})/gi, "").replace(",", "."));
  if (!(number > 0 && number < Infinity))
    throw new Error("Type a number of big blinds, such as 2.5.");
  return Math.round(number * bigBlind);
}

/**
 * Before the flop, the player's presets multiply the big blind, or else the last raise. Later, they
 * are parts of the pot after a call.
 * @param {TableState} table
 * @param {Turn} turn
 * @returns {{label: string, amount: number, key?: number}[]}
 */
function presets({ rules, round, blinds }, { price, pot, call, raise }) {
  const ofPot = (/** @type {number} */ percent) => ({
    label: POT_NAMES[percent] ?? `${percent}%`,
    amount: price + (percent / 100) * (pot + call),
  });
  const isPreflop = !round && rules.forced_bets === "blinds" && price > 0;
  const own = isPreflop
    ? preferences.preflopSizes.map((times) => ({
        label: price === blinds[1] ? `${times} BB` : `${times}×`,
        amount: times * price,
      }))
    : preferences.potSizes.map(ofPot);
  return [
    ...own.map((preset, index) => ({ ...preset, key: index + 1 })),
    ...(isPreflop ? [ofPot(100)] : []),
    { label: "Max", amount: raise?.[1] ?? 0, key: 4 },
  ];
}

/**
 * @param {TableState} table
 * @param {Turn} turn One that allows a range of amounts.
 * @param {SizeState} state
 * @param {string} problemId
 */
export function sizing(table, turn, state, problemId) {
  const [least, most] = turn.raise ?? [0, 0];
  const size = readSize(state, table);
  const choose = (/** @type {number} */ amount) => {
    chooseSize(state, table, amount);
    redraw();
  };
  const step = table.blinds[1] || least;
  // Most bets are small, so the slider's first half covers a quarter of the range.
  const position = Math.sqrt(Math.max(0, size.amount - least) / (most - least));
  const steps = Math.min(100, Math.floor(Math.sqrt(most - least)));
  const verb = turn.price ? "Raise to" : "Bet";
  return h(
    "div.sizing",
    {},
    h(
      "div.sizes",
      {},
      presets(table, turn).map(({ label, amount, key }) =>
        button(label, () => choose(amount), { "data-key": key, class: !key && "extra" }),
      ),
    ),
    h("input", {
      type: "range",
      max: steps,
      value: Math.min(steps, Math.round(position * steps)),
      oninput: (/** @type {any} */ event) =>
        choose(least + (event.target.value / steps) ** 2 * (most - least)),
      "aria-label": "Size",
      "aria-valuetext": amountAt(table, size.amount),
    }),
    h(
      "div.stepper",
      {},
      button("−", () => choose(size.amount - step), { "aria-label": "Less" }),
      h("input.amount", {
        ...bound(state, "typed", () => void (state.chosen = null)),
        inputmode: "decimal",
        autocomplete: "off",
        enterkeyhint: "go",
        onfocus: (/** @type {any} */ event) => event.target.select(),
        "data-key": "r",
        "aria-label": bigBlindUnit(table) ? `${verb}, in big blinds` : verb,
        "aria-invalid": Boolean(size.problem),
        "aria-describedby": problemId,
      }),
      button("+", () => choose(size.amount + step), { "aria-label": "More" }),
    ),
  );
}
