/** The part of the host form that chooses a variant or a mix, and its house options. */
import { h } from "../lib/dom.js";
import { blindsNotes, knownVariants, mixOrder, rulesOf } from "./rules.js";
import { checkbox } from "./widgets.js";

const OWN_MIX = "mix";
const MOST_SEATS = 10;

/**
 * @typedef {object} VariantChoice
 * @property {string} variant
 * @property {string[]} mix The host's own, in the order ticked.
 * @property {string[]} options The keys of the house options that are ticked.
 */

/** @type {Record<string, string>} */
const OPTION_LABELS = {
  straddle: "Players may straddle",
  run_twice: "Players may run it twice",
  bomb_pot_every: "Bomb pots",
};

/** @returns {Record<string, string>} The titles to choose from, by name. */
export const variantTitles = () => ({
  ...Object.fromEntries(knownVariants().map(({ name, title }) => [name, title])),
  [OWN_MIX]: "Your own mix",
});

/**
 * The names that a choice amounts to, the most seats that they allow, and the options that they take.
 * @param {VariantChoice} choice
 */
export function chosenVariants({ variant, mix }) {
  const names = variant === OWN_MIX ? mix : [variant];
  const rows = knownVariants().filter(({ name }) => names.includes(name));
  return {
    names,
    mostSeats: Math.min(MOST_SEATS, ...rows.map((row) => row.max_seats)),
    options: Object.keys(OPTION_LABELS).filter((key) =>
      rows.some((row) => row.options.includes(key)),
    ),
  };
}

/**
 * A variant's rules, a named mix's order, or the boxes that make up the host's own.
 * @param {VariantChoice} choice
 */
export function variantDetails(choice) {
  if (choice.variant !== OWN_MIX) {
    const rules = rulesOf(choice.variant);
    return h(
      "div.whole-row.muted",
      {},
      rules.length > 1 ? mixOrder(rules.map(({ title }) => title)) : rules[0]?.summary,
      blindsNotes(rules),
    );
  }
  const titles = variantTitles();
  return h(
    "fieldset.whole-row",
    {},
    h("legend", {}, "Games, in the order that you tick them"),
    knownVariants().map(({ name, title }) => listBox(title, choice.mix, name)),
    h(
      "div.whole-row.muted",
      {},
      choice.mix.length > 1 && mixOrder(choice.mix.map((name) => titles[name])),
      blindsNotes(choice.mix.flatMap(rulesOf)),
    ),
  );
}

/** @param {VariantChoice} choice */
export function houseOptionBoxes(choice) {
  const { options } = chosenVariants(choice);
  return (
    options.length > 0 &&
    h(
      "fieldset.whole-row",
      { key: "house options" },
      h("legend", {}, "House options"),
      options.map((key) => listBox(OPTION_LABELS[key], choice.options, key)),
    )
  );
}

/**
 * A box that is ticked while `item` is in `list`.
 * @param {string} label
 * @param {string[]} list
 * @param {string} item
 */
function listBox(label, list, item) {
  const toggle = () => (list.includes(item) ? list.splice(list.indexOf(item), 1) : list.push(item));
  return checkbox(label, list.includes(item), toggle);
}
