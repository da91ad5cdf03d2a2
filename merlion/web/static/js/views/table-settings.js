/** The settings page's panels about play at a table. */
import { h } from "../lib/dom.js";
import { prefer, preferences } from "../state/preferences.js";
import { cardRow } from "./cards.js";
import {
  bound,
  button,
  checkbox,
  dataTable,
  field,
  local,
  panel,
  playerName,
  problem,
} from "./widgets.js";

const SHORTCUTS = [
  ["F", "Fold"],
  ["C", "Check or call"],
  ["R", "Prepare a raise; Enter then makes it"],
  ["1 to 4", "Your three sizes, or the most"],
  ["1 to 5", "At a draw, pick that card to swap"],
  ["D", "Draw; C stands pat"],
  ["N", "The next table that is waiting for you"],
  ["T", "Talk; Escape leaves the box"],
  ["← → P", "In the replayer: back, next and play"],
];
const SIZES = {
  preflopSizes: { label: "Before the flop, in big blinds", least: 2, most: 100, eg: "2, 2.5, 3" },
  potSizes: { label: "Later, in percent of the pot", least: 1, most: 999, eg: "33, 66, 100" },
};

/**
 * @param {string} label
 * @param {"fourColours" | "shortcuts" | "chat" | "inBigBlinds" | "warnsOfFreeCheck"} name
 */
const option = (label, name) =>
  checkbox(label, preferences[name], () => prefer({ [name]: !preferences[name] }));

export function tableSettings() {
  const unmute = (/** @type {string} */ name) => () =>
    prefer({ muted: preferences.muted.filter((other) => other !== name) });
  const muted = preferences.muted.map((name) =>
    h(
      "li.row.spread",
      { key: name },
      playerName(name),
      button("Unmute", unmute(name), { "aria-label": `Unmute ${name}` }),
    ),
  );
  const shortcuts = SHORTCUTS.map((cells) => ({ key: cells[0], cells }));
  return [
    panel(
      "At the table",
      h(
        "div.row.spread",
        {},
        option("Four-colour deck", "fourColours"),
        cardRow(["As", "Kh", "Qd", "Jc"]),
      ),
      option("Show amounts in big blinds", "inBigBlinds"),
      option("Warn me before I fold when a check is free", "warnsOfFreeCheck"),
      option("Show chat", "chat"),
      option("Keyboard shortcuts", "shortcuts"),
      preferences.shortcuts &&
        h(
          "details",
          {},
          h("summary", {}, "The keys"),
          dataTable("Shortcuts", ["Key", "Does"], shortcuts),
        ),
    ),
    panel("Your bet sizes", sizesField("preflopSizes"), sizesField("potSizes")),
    muted.length > 0 && panel("Muted players", h("ul.members", {}, muted)),
  ];
}

/** @param {keyof typeof SIZES} name What is typed is kept as soon as it can be read. */
function sizesField(name) {
  const { label, least, most, eg } = SIZES[name];
  const state = local(name, { typed: preferences[name].join(", ") });
  function keep() {
    const words = state.typed.split(/(?:bb|[\s,;/%x×])+/i).filter(Boolean);
    const sizes = words.map((word) => Math.round(10 * Number(word)) / 10);
    if (sizes.length && sizes.length <= 3 && sizes.every((size) => least <= size && size <= most))
      prefer({ [name]: sizes });
    else state.problem = `Type up to three numbers from ${least} to ${most}, such as ${eg}.`;
  }
  return h(
    "div.stack-of",
    {},
    field(label, h("input", { ...bound(state, "typed", keep), autocomplete: "off" })),
    problem(state.problem),
  );
}
