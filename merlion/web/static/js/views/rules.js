/** The rules of a variant and the house options of a table, in words. */
/** @import {Game, HouseOptions, Rules, VariantRow} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { chips, count } from "../lib/format.js";
import { room } from "../state/room.js";
import { tableCard } from "./table-card.js";
import { bound, field, local, panel } from "./widgets.js";

const BETTING = {
  no_limit: "No limit: you may bet your whole stack.",
  pot_limit: "Pot limit: you may bet or raise as much as the pot.",
  fixed_limit: "Fixed limit: each bet and raise is of a set size.",
};

/** @type {Record<string, string>} What the stated blinds mean in a variant that has none. */
const WITHOUT_BLINDS = {
  bring_in:
    "In stud, nobody posts the blinds. The big blind is the small bet, the ante is a fifth of it, and the bring-in is half the small blind.",
  antes: "In a game of antes alone, everyone antes one big blind.",
};

/** @returns {VariantRow[]} The variants and mixes that the room deals, or none until it answers. */
export const knownVariants = () =>
  room.queries.get("variants", { cmd: "variants" }).data?.variants ?? [];

/**
 * @param {string} variant
 * @returns {Rules[]} Those of a variant, or of each in a named mix.
 */
export const rulesOf = (variant) =>
  room.queries.get(`rules ${variant}`, { cmd: "variants", variant }).data?.rules ?? [];

/**
 * A name and a description for each option that is on.
 * @param {HouseOptions} [options]
 */
export function houseOptions(options) {
  if (!options) return [];
  const { straddle, run_twice, bomb_pot_every: every, bomb_pot_ante: ante } = options;
  return [
    straddle && {
      name: "Straddle",
      text: "If you turn it on, you post two big blinds when you sit left of the big blind, and act last before the flop.",
    },
    run_twice && {
      name: "Run it twice",
      text: "If betting is over before the river and everyone still in has it on, two boards are dealt, each for half the pot.",
    },
    every > 0 && {
      name: `Bomb pot every ${every > 1 ? count(every, "hand") : "hand"}`,
      text: `Everyone antes ${count(ante, "big blind")}, and betting starts on the flop.`,
    },
  ].flatMap((option) => option || []);
}

/**
 * The card that opens over a table.
 * @param {TableState} table
 * @param {() => void} close
 */
export function rulesCard({ rules, mix, options, bet_sizes, ante, bring_in }, close) {
  const [small, big] = bet_sizes.map(chips);
  const later = rules.rounds.length > 1 && big !== small ? `, and later ${big}` : "";
  return tableCard(
    "Rules",
    close,
    h("h3", {}, rules.title),
    h("p", {}, rules.summary),
    h(
      "p",
      {},
      rules.betting === "fixed_limit"
        ? `Fixed limit: each bet and raise is ${small}${later}.`
        : BETTING[rules.betting],
      bring_in > 0 && ` The ante is ${chips(ante)}, and the bring-in ${chips(bring_in)}.`,
    ),
    mix.length > 0 && mixOrder(mix),
    optionLines(options),
  );
}

/**
 * The rules on a game's page. A mix shows one variant's at a time.
 * @param {Game} game
 */
export function rulesPanel({ id, variants, options }) {
  const known = knownVariants();
  const played = variants.flatMap((name) => known.find((row) => row.name === name) ?? []);
  // The room has no rules to give for a game that comes from an ACPC game file.
  if (!played.length) return null;
  const state = local(`rules ${id}`, { variant: played[0].name });
  const [rules] = rulesOf(state.variant);
  const choices = [...new Set(played)].map(({ name, title }) =>
    h("option", { value: name }, title),
  );
  return panel(
    "Rules",
    played.length > 1 && [
      mixOrder(played.map(({ title }) => title)),
      field("Rules of", h("select", bound(state, "variant"), choices)),
    ],
    rules && [h("p", {}, rules.summary), h("p", {}, BETTING[rules.betting])],
    rules && blindsNotes([rules]),
    optionLines(options),
  );
}

/** @param {Rules[]} played */
export function blindsNotes(played) {
  const notes = new Set(played.flatMap(({ forced_bets }) => WITHOUT_BLINDS[forced_bets] ?? []));
  return [...notes].map((note) => h("p", {}, note));
}

/** @param {string[]} titles */
export function mixOrder(titles) {
  const text = `The game changes after as many hands as there are players: ${titles.join(", ")}.`;
  return h("p", {}, text);
}

/** @param {HouseOptions} [options] */
function optionLines(options) {
  return houseOptions(options).map(({ name, text }) => h("p", {}, h("b", {}, `${name}. `), text));
}
