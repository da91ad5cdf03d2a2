/** @import {Line} from "../state/commentary.js" */
import { el, form, problemLine } from "../dom.js";

const LINES_KEPT = 300;

/**
 * A table's running commentary, with its chat.
 * @param {(text: string) => Promise<unknown>} say
 */
export function chatView(say) {
  const problem = problemLine();
  const log = el("div", { className: "log", role: "log", tabIndex: 0, ariaLabel: "Table log" });
  const input = el("input", { ariaLabel: "Chat", placeholder: "Say something", required: true });
  let isFollowing = true;
  log.onscroll = () => (isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40);

  /** @param {Line[]} lines */
  function add(lines) {
    for (const { kind, name, text } of lines) {
      const speaker = name && el("b", {}, el("bdi", {}, name), " ");
      log.append(el("p", { className: kind }, speaker, el("bdi", {}, text)));
    }
    while (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  async function send() {
    const text = input.value;
    await say(text);
    if (input.value === text) input.value = "";
  }

  const entry = form("row", () => problem.attempt(send), input, el("button", {}, "Send"));
  return { element: el("aside", { className: "chat" }, log, entry, problem.element), add };
}
