import { h } from "../lib/dom.js";
import { prefer, preferences } from "../state/preferences.js";
import { accountPanels } from "./account.js";
import { cardRow } from "./cards.js";
import { button, checkbox, dataTable, panel, playerName } from "./widgets.js";

const SHORTCUTS = [
  ["F", "Fold"],
  ["C", "Check or call"],
  ["R", "Prepare a raise; Enter then makes it"],
  ["1 to 4", "Half the pot, three quarters, the pot, or the most"],
  ["1 to 5", "At a draw, pick that card to swap"],
  ["D", "Draw; C stands pat"],
  ["N", "The next table that is waiting for you"],
  ["T", "Talk; Escape leaves the box"],
  ["← → P", "In the replayer: back, next and play"],
];

export function settingsPage() {
  /**
   * @param {string} label
   * @param {"fourColours" | "sound" | "shortcuts" | "chat"} name
   */
  const option = (label, name) =>
    checkbox(label, preferences[name], () => prefer({ [name]: !preferences[name] }));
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
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, "Settings"),
    panel(
      "At the table",
      h(
        "div.row.spread",
        {},
        option("Four-colour deck", "fourColours"),
        cardRow(["As", "Kh", "Qd", "Jc"]),
      ),
      option("A sound on my turn", "sound"),
      option("Show chat", "chat"),
      option("Keyboard shortcuts", "shortcuts"),
      preferences.shortcuts &&
        dataTable(
          "Shortcuts",
          ["Key", "Does"],
          SHORTCUTS.map((cells) => ({ key: cells[0], cells })),
        ),
    ),
    muted.length > 0 && panel("Muted players", h("ul.members", {}, muted)),
    accountPanels(),
  );
}
