/** The settings page's panels about play at a table. */
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { prefer, preferences } from "../state/preferences.js";
import { cardRow } from "./cards.js";
import { button, checkbox, dataTable, local, panel, playerName, problem } from "./widgets.js";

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
  preflopSizes: { label: "Before the flop, in big blinds", least: 2, most: 100 },
  potSizes: { label: "Later, in percent of the pot", least: 1, most: 999 },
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
    panel("Your bet sizes", sizeFields("preflopSizes"), sizeFields("potSizes")),
    muted.length > 0 && panel("Muted players", h("ul.members", {}, muted)),
  ];
}

/** @param {keyof typeof SIZES} name What is typed is kept as soon as all three can be read. */
function sizeFields(name) {
  const { label, least, most } = SIZES[name];
  const state = local(name, { typed: preferences[name].map(String) });
  function keep() {
    // Some phones' keypads have a comma for the decimal point.
    const numbers = state.typed.map((text) => text.replace(/bb|[%x×]/gi, "").replace(",", "."));
    const sizes = numbers.map((number) => Math.round(10 * Number(number)) / 10);
    const isValid = sizes.every((size) => least <= size && size <= most);
    state.problem = isValid ? "" : `Each size is a number from ${least} to ${most}.`;
    if (isValid) prefer({ [name]: sizes });
  }
  const boxes = state.typed.map((text, index) =>
    h("input", {
      value: text,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        state.typed[index] = target.value;
        keep();
        redraw();
      },
      inputmode: "decimal",
      autocomplete: "off",
      "aria-label": `Size ${index + 1}`,
    }),
  );
  return h(
    "div.stack-of",
    { role: "group", "aria-label": label },
    h("p.hint", {}, label),
    h("div.row", {}, boxes),
    problem(state.problem),
  );
}
