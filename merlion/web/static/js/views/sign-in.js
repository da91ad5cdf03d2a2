import { isRoomElsewhere, socketUrl } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { room } from "../state/room.js";
import { savedSignIns } from "../state/sign-ins.js";
import {
  attempt,
  bound,
  button,
  field,
  focusWhenNew,
  local,
  passwordField,
  playerName,
  problem,
} from "./widgets.js";

// Another tab's sign-in adds a button, which would otherwise appear in the middle of a click.
addEventListener("storage", () => room.me || redraw());

const form = () => local("sign in", { name: "", password: "", hasAccount: false });

/**
 * @typedef {object} Terms
 * @property {"none" | "optional" | "required"} [password] What a new name comes with. If one is
 *   required, a guest who has signed in is asked for it too.
 * @property {boolean} [allowsNewName]
 * @property {string} [invitation] The code that lets a new name into a room that is by invitation.
 */

/** @param {Terms} terms */
const meets = ({ password }) => Boolean(password === "required" ? room.me?.registered : room.me);

/** @param {Terms} terms */
export const isLoggingIn = ({ allowsNewName = true } = {}) =>
  !room.me && (form().hasAccount || !allowsNewName);

/**
 * Whatever needs a player signs in with the name that has been typed, and so takes one click.
 * @param {Terms} terms
 */
export async function ensureSignedIn(terms = {}) {
  const state = form();
  if (meets(terms)) return;
  const name = room.me?.name ?? state.name;
  if (!name.trim()) {
    document.getElementById("name")?.focus();
    throw new Error("Type a name first.");
  }
  const { password } = state;
  const { invitation, password: wanted = "none" } = terms;
  const cmd = isLoggingIn(terms) ? "login" : password && wanted !== "none" ? "register" : "guest";
  // The room keeps an invitation only for the connection, which may be new since the page opened.
  if (invitation && room.isStranger && cmd !== "login")
    await room.send({ cmd: "invitation", invitation });
  await room.signIn(cmd === "guest" ? { cmd, name } : { cmd, name, password });
  state.password = "";
}

/**
 * @param {string} label
 * @param {() => unknown} then What the main button does, once the player is signed in.
 * @param {Terms & {takesFocus?: boolean}} options
 */
export function signInForm(label, then, { takesFocus = true, ...terms } = {}) {
  const state = form();
  const { password = "none", allowsNewName = true } = terms;
  const isLogin = isLoggingIn(terms);
  const isOptional = !isLogin && password === "optional";
  const submit = attempt(state, () => ensureSignedIn(terms).then(then));
  const newName = password === "none" ? "Play as a guest instead" : "Take a new name instead";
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
      !meets(terms) &&
        (isLogin || password !== "none") &&
        passwordField(isOptional ? "Password (optional)" : "Password", state, "password", {
          autocomplete: isLogin ? "current-password" : "new-password",
          required: !isOptional,
        }),
      h("button.primary.large", {}, isLogin ? "Log in" : label),
    ),
    problem(state.problem, "sign-in-problem"),
    !room.me &&
      allowsNewName &&
      button(isLogin ? newName : "I have an account", switchWay, {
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
