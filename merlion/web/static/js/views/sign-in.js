/** @import {Room} from "../state/room.js" */
import { button, el, form, problemLine } from "../dom.js";

/** @param {Room} room */
export function signInView(room) {
  const problem = problemLine();
  const name = el("input", { required: true, autocomplete: "username", autofocus: true });
  const password = el("input", { type: "password", autocomplete: "current-password" });

  /** @param {string} cmd */
  const signIn = (cmd) =>
    problem.attempt(async () => {
      await room.signIn({ cmd, name: name.value, password: password.value || undefined });
      password.value = "";
    });
  /** @param {string} cmd */
  const withPassword = (cmd) => (password.value ? signIn(cmd) : password.focus());

  return form(
    "sign-in",
    () => signIn(password.value ? "login" : "guest"),
    el("h2", {}, "Pull up a chair"),
    el("label", {}, "Name", name),
    el("button", { className: "primary" }, "Play"),
    el("label", { className: "muted" }, "Password, if you want an account", password),
    el(
      "div",
      { className: "row" },
      button("Log in", () => withPassword("login")),
      button("Register", () => withPassword("register")),
    ),
    problem.element,
  );
}
