import { isRoomElsewhere, socketUrl } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { room } from "../state/room.js";
import { savedSignIns } from "../state/sign-ins.js";
import {
  attempt,
  bound,
  button,
  field,
  focusWhenNew,
  local,
  playerName,
  problem,
} from "./widgets.js";

const form = () => local("sign in", { name: "", password: "", hasAccount: false });

/** Whatever needs a player signs in with the name that has been typed, and so takes one click. */
export async function ensureSignedIn() {
  const state = form();
  if (room.me) return;
  if (!state.name.trim()) {
    document.getElementById("name")?.focus();
    throw new Error("Type a name first.");
  }
  const { name, password, hasAccount } = state;
  await room.signIn(hasAccount ? { cmd: "login", name, password } : { cmd: "guest", name });
  state.password = "";
}

/**
 * @param {string} label
 * @param {() => unknown} then What the main button does, once the player is signed in.
 */
export function signInForm(label, then, { takesFocus = true } = {}) {
  const state = form();
  const submit = attempt(state, () => ensureSignedIn().then(then));
  const switchWay = () => Object.assign(state, { hasAccount: !state.hasAccount, problem: "" });
  return h(
    "form.sign-in",
    { onsubmit: submit },
    h(
      "div.row",
      {},
      !room.me &&
        field(
          "Your name",
          h("input", {
            ...bound(state, "name"),
            id: "name",
            autocomplete: "username",
            autocapitalize: "off",
            after: takesFocus ? focusWhenNew : undefined,
            "aria-describedby": "sign-in-problem",
          }),
        ),
      !room.me &&
        state.hasAccount &&
        field(
          "Password",
          h("input", {
            ...bound(state, "password"),
            type: "password",
            autocomplete: "current-password",
            required: true,
          }),
        ),
      h("button.primary.large", {}, !room.me && state.hasAccount ? "Log in" : label),
    ),
    problem(state.problem, "sign-in-problem"),
    !room.me &&
      button(state.hasAccount ? "Play as a guest instead" : "I have an account", switchWay, {
        class: "link",
      }),
    !room.me && savedPlayers("Continue as", (token) => attempt(state, () => room.resume(token))()),
    !room.me &&
      isRoomElsewhere &&
      h("p.muted", {}, `You are signing in to the room at ${socketUrl.host}.`),
  );
}

/**
 * A button for each other player whose sign-in this browser has saved. Null if there is none.
 * @param {string} verb
 * @param {(token: string) => unknown} choose
 */
export function savedPlayers(verb, choose) {
  const buttons = savedSignIns()
    .filter(({ name }) => name !== room.me?.name)
    .map(({ name, token }) =>
      button(h("span", {}, `${verb} `, playerName(name)), () => choose(token), { key: name }),
    );
  return buttons.length ? h("div.row.saved-players", {}, buttons) : null;
}

export const isLoggingIn = () => form().hasAccount;
