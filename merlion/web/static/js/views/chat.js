/** @import {Line} from "../state/commentary.js" */
/** @import {Sitting} from "../state/sitting.js" */
import { h } from "../lib/dom.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { attempt, bound, button, local, playerName, problem } from "./widgets.js";

/**
 * A table's running commentary, with its chat. A screen reader speaks each new line.
 * @param {Sitting} sitting
 */
export function chatView(sitting) {
  const state = local(`chat ${sitting.game}`, { text: "", isFollowing: true, isChatOnly: false });
  const isShown = (/** @type {Line} */ { kind, name = "" }) =>
    kind === "said" ? preferences.chat && !preferences.muted.includes(name) : !state.isChatOnly;

  async function say() {
    const { text } = state;
    await sitting.send({ cmd: "say", text });
    if (state.text === text) state.text = "";
  }

  return h(
    "aside.chat",
    { "aria-label": "Chat and commentary" },
    h(
      "div.row.chat-options",
      {},
      button("Chat only", () => (state.isChatOnly = !state.isChatOnly), {
        "aria-pressed": state.isChatOnly,
      }),
      button("Mute all", () => prefer({ chat: !preferences.chat }), {
        "aria-pressed": !preferences.chat,
      }),
    ),
    h(
      "div.log",
      {
        role: "log",
        tabindex: 0,
        "aria-label": "Table log",
        onscroll: (/** @type {{target: Element}} */ { target }) =>
          (state.isFollowing = target.scrollHeight - target.scrollTop - target.clientHeight < 40),
        after: (/** @type {Element} */ log) =>
          state.isFollowing && (log.scrollTop = log.scrollHeight),
      },
      sitting.log.filter(isShown).map((line) => logLine(line, line.id)),
    ),
    h(
      "form.row",
      { onsubmit: attempt(state, say) },
      h("input", {
        ...bound(state, "text"),
        "aria-label": "Chat",
        placeholder: "Say something",
        required: true,
        maxlength: 500,
        autocomplete: "off",
        "data-key": "t",
      }),
      h("button", {}, "Send"),
    ),
    problem(state.problem),
  );
}

/**
 * @param {Line} line
 * @param {number | string} key
 */
export function logLine({ kind, name = "", text }, key) {
  const isSaid = kind === "said";
  const mute = () => prefer({ muted: [...preferences.muted, name] });
  return h(
    "p",
    { key, class: kind },
    name && h("b", {}, playerName(name), isSaid ? ": " : " "),
    h("bdi", {}, text),
    isSaid &&
      name !== room.me?.name &&
      button("Mute", mute, { class: "link", "aria-label": `Mute ${name}` }),
  );
}
