import { h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { cardRow } from "./cards.js";
import { savedPlayers } from "./sign-in.js";
import {
  attempt,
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
    room.me && account(room.me),
    room.me && otherPlayers(),
  );
}

function otherPlayers() {
  const buttons = savedPlayers("Play as", (token) => {
    const warning = "You are still in a game, where your turns will time out. Switch player?";
    if (room.me?.runs.length && !confirmed(warning)) return;
    room.switchPlayer(token);
    go();
  });
  const note = h("p.muted", {}, "Switching signs nobody out, so you can come back.");
  return buttons && panel("Other players in this browser", note, buttons);
}

/** @param {{name: string, registered: boolean}} me */
function account({ name, registered }) {
  const state = local("account", { old: "", password: "" });
  async function setPassword() {
    const { old, password } = state;
    await room.signIn(
      registered ? { cmd: "password", old, new: password } : { cmd: "register", name, password },
    );
    Object.assign(state, { old: "", password: "" });
    room.announce("Your password is set.");
  }
  async function signOut() {
    if (!registered && !confirmed("A guest who signs out loses the name and its chips. Sign out?"))
      return;
    await room.signOut();
    go();
  }
  return panel(
    "Account",
    h(
      "p",
      {},
      "You are ",
      playerName(name),
      registered ? "." : ", a guest. With a password, you keep your name and chips on any device.",
    ),
    h(
      "form.row",
      { onsubmit: attempt(state, setPassword) },
      // A password manager needs to see whose password this is.
      h("input", { hidden: true, autocomplete: "username", value: name }),
      registered &&
        field(
          "Old password",
          h("input", {
            ...bound(state, "old"),
            type: "password",
            autocomplete: "current-password",
          }),
        ),
      field(
        registered ? "New password" : "Password",
        h("input", {
          ...bound(state, "password"),
          type: "password",
          required: true,
          autocomplete: "new-password",
        }),
      ),
      h("button.primary", {}, registered ? "Change" : "Register"),
    ),
    problem(state.problem),
    button("Sign out", attempt(state, signOut)),
  );
}
