/** @import {Line} from "../state/commentary.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { attempt, bound, button, focusWhenNew, local, playerName, problem } from "./widgets.js";

const AT_END_PX = 40;

/**
 * A table's running commentary, with its chat. A screen reader speaks each new line.
 * @param {TableSession} session
 * @param {boolean} takesFocus True where it is opened in order to write.
 */
export function chatView(session, takesFocus = false) {
  const state = local(`chat ${session.key}`, {
    text: "",
    isFollowing: true,
    scrollTop: 0,
    isChatOnly: false,
  });
  const isShown = (/** @type {Line} */ { kind, name = "" }) =>
    kind === "said" ? preferences.chat && !preferences.muted.includes(name) : !state.isChatOnly;

  /** @param {{target: Element}} event Only scrolling up stops the log following its last line. */
  function onscroll({ target: { scrollHeight, scrollTop, clientHeight } }) {
    if (scrollHeight - scrollTop - clientHeight < AT_END_PX) state.isFollowing = true;
    else if (scrollTop < state.scrollTop) state.isFollowing = false;
    state.scrollTop = scrollTop;
  }

  /**
   * @param {Element} log
   * @param {boolean} isNew
   */
  function follow(log, isNew) {
    state.isFollowing ||= isNew;
    if (!state.isFollowing) return;
    log.scrollTop = log.scrollHeight;
    state.scrollTop = log.scrollTop;
  }

  /** @param {{target: HTMLFormElement}} event */
  async function say({ target }) {
    // A click on Send takes the focus, and the next words would then be read as shortcuts.
    target.querySelector("input")?.focus();
    const { text } = state;
    await session.send({ cmd: "say", text });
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
        onscroll,
        after: follow,
      },
      session.log.filter(isShown).map((line) => logLine(line, line.id)),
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
        after: takesFocus ? focusWhenNew : null,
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
