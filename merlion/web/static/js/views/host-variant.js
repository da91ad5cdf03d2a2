/** The part of the host form that chooses a variant or a mix. */
import { h } from "../lib/dom.js";
import { blindsNotes, knownVariants, mixOrder, rulesOf } from "./rules.js";
import { checkbox, field, select } from "./widgets.js";

const OWN_MIX = "mix";

/**
 * @param {string | string[]} variant A list is the host's own mix, in the order ticked.
 * @param {(variant: string | string[]) => void} choose
 * @param {import("../lib/dom.js").Props} props
 */
export function variantChooser(variant, choose, props) {
  const isOwnMix = Array.isArray(variant);
  const titles = Object.fromEntries(knownVariants().map(({ name, title }) => [name, title]));
  const menu = select(
    { ...titles, [OWN_MIX]: "Your own mix" },
    isOwnMix ? OWN_MIX : variant,
    (name) => choose(name === OWN_MIX ? [] : name),
    props,
  );
  return [field("Game", menu), isOwnMix ? mixBoxes(variant, titles, choose) : rulesNote(variant)];
}

/** @param {string} variant Hold'em, which the form starts on, needs no note. */
function rulesNote(variant) {
  if (variant === "nlhe") return null;
  const rules = rulesOf(variant);
  return h(
    "div.hint",
    {},
    rules.length > 1 ? mixOrder(rules.map(({ title }) => title)) : rules[0]?.summary,
    blindsNotes(rules),
  );
}

/**
 * @param {string[]} mix
 * @param {Record<string, string>} titles
 * @param {(mix: string[]) => void} choose
 */
function mixBoxes(mix, titles, choose) {
  const toggle = (/** @type {string} */ name) => () =>
    choose(mix.includes(name) ? mix.filter((other) => other !== name) : [...mix, name]);
  return h(
    "fieldset",
    {},
    h("legend", {}, "Games, in the order that you tick them"),
    Object.entries(titles).map(([name, title]) =>
      checkbox(title, mix.includes(name), toggle(name)),
    ),
    h(
      "div.whole-row.hint",
      {},
      mix.length > 1 && mixOrder(mix.map((name) => titles[name])),
      blindsNotes(mix.flatMap(rulesOf)),
    ),
  );
}
