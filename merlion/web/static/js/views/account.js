/** The player's account: its password, the offer of one to a guest, and signing out or switching. */
/** @import {Profile} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { go } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
import { isMember, ownClubs } from "../state/clubs.js";
import { hasPutOff, hasWinnings, putOff } from "../state/password-offer.js";
import { room } from "../state/room.js";
import { savedPlayers } from "./sign-in.js";
import { attempt, button, local, panel, passwordField, playerName, problem } from "./widgets.js";

export function accountPanels() {
  return room.me ? [accountPanel(room.me), otherPlayers()] : [];
}

/** @param {Profile} me */
function accountPanel(me) {
  const { name, registered } = me;
  const state = local("sign out", {});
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
    passwordForm(me),
    button("Sign out", attempt(state, signOut)),
    problem(state.problem),
  );
}

/** @param {Profile} me */
function passwordForm({ name, registered }) {
  const state = local("account", { old: "", password: "" });
  async function setPassword() {
    const { old, password } = state;
    await room.signIn(
      registered ? { cmd: "password", old, new: password } : { cmd: "register", name, password },
    );
    Object.assign(state, { old: "", password: "" });
    room.announce("Your password is set.");
  }
  return h(
    "form.row.password-form",
    { onsubmit: attempt(state, setPassword) },
    // A password manager needs to see whose password this is.
    h("input", { hidden: true, autocomplete: "username", value: name }),
    registered && passwordField("Old password", state, "old", { autocomplete: "current-password" }),
    passwordField(registered ? "New password" : "Password", state, "password", {
      required: true,
      autocomplete: "new-password",
    }),
    h("button.primary", {}, registered ? "Change" : "Register"),
    problem(state.problem),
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

/** For a guest who has something to lose with their name. Null for anyone else. */
export function passwordOffer() {
  const { me } = room;
  const state = local("password offer", { isOpen: false, isPutOff: false });
  if (!me || me.registered || state.isPutOff || hasPutOff(me)) return null;
  const stake = atStake(me);
  if (!stake) return null;
  function later() {
    state.isPutOff = true; // The browser may refuse to store it.
    if (me) putOff(me);
  }
  return h(
    "div.password-offer",
    { role: "group", "aria-label": "Keep your name" },
    h("p", {}, `Without a password, only this browser can get you back to ${stake}.`),
    state.isOpen && passwordForm(me),
    h(
      "div.row",
      {},
      !state.isOpen && button("Set a password", () => (state.isOpen = true)),
      button("Not now", later, { class: "link" }),
    ),
  );
}

/** @param {Profile} me */
function atStake(me) {
  if (ownClubs().data?.clubs.some(isMember)) return "your club";
  if (me.hosting.length) return "the game that you host";
  return hasWinnings(me) ? `your ${chips(me.chips)} chips` : null;
}
