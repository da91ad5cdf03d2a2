/** @import {Child, VNode} from "../lib/dom.js" */
/** @import {Line} from "../state/commentary.js" */
/** @import {NumberedLine} from "../state/table-log.js" */
import { h } from "../lib/dom.js";
import { memoize } from "../lib/memoize.js";
import { viewport } from "../lib/screen.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { isHeard } from "../state/table-log.js";
import { attempt, bound, button, focusWhenNew, local, playerName, problem } from "./widgets.js";

const AT_END_PX = 40;
/** A screen reader speaks only what is added, so few need be kept. */
const SPOKEN_LINES = 30;

/** @type {WeakMap<NumberedLine, VNode>} A line never changes, so it is described once. */
const drawnLines = new WeakMap();

/** @param {NumberedLine} line */
function drawnLine(line) {
  if (!drawnLines.has(line)) drawnLines.set(line, logLine(line, line.id));
  return drawnLines.get(line);
}

/**
 * Chat, among any running commentary. A screen reader speaks each new line.
 * @param {string} key
 * @param {NumberedLine[]} lines
 * @param {(text: string) => Promise<unknown>} send
 * @param {{hasCommentary?: boolean, takesFocus?: boolean, closeButton?: Child}} options
 */
export function chatPanel(key, lines, send, { hasCommentary, takesFocus, closeButton } = {}) {
  const state = local(`chat ${key}${closeButton ? " drawer" : ""}`, {
    text: "",
    isFollowing: true,
    scrollTop: 0,
    // A drawer is opened for the chat, and has little room for anything else.
    isChatOnly: Boolean(closeButton),
    scrolledFor: "",
  });
  const shown = lines.filter((line) => (line.kind === "said" ? isHeard(line) : !state.isChatOnly));

  /** @param {{target: Element}} event Only scrolling up stops the log following its last line. */
  function onscroll({ target: { scrollHeight, scrollTop, clientHeight } }) {
    if (scrollHeight - scrollTop - clientHeight < AT_END_PX) state.isFollowing = true;
    else if (scrollTop < state.scrollTop) state.isFollowing = false;
    state.scrollTop = scrollTop;
  }

  /**
   * @param {Element} panel The log has its height only once the rest of this is there.
   * @param {boolean} isNew
   */
  function follow(panel, isNew) {
    const log = /** @type {Element} */ (panel.querySelector(".log"));
    const contents = `${shown.length} ${shown.at(-1)?.id} ${viewport.height}`;
    state.isFollowing ||= isNew;
    // Measuring the log makes the browser lay the page out, so that waits for a change.
    if (!state.isFollowing || (!isNew && contents === state.scrolledFor)) return;
    log.scrollTop = log.scrollHeight;
    Object.assign(state, { scrollTop: log.scrollTop, scrolledFor: contents });
  }

  /** @param {{target: HTMLFormElement}} event */
  async function say({ target }) {
    // A click on Send takes the focus, and the next words would then be read as shortcuts.
    target.querySelector("input")?.focus();
    const { text } = state;
    await send(text);
    if (state.text === text) state.text = "";
  }

  return h(
    "section.chat",
    {
      key: "chat",
      "aria-label": hasCommentary ? "Chat and commentary" : "Conversation",
      after: follow,
    },
    h(
      "div.row.chat-options",
      {},
      hasCommentary &&
        button("Chat only", () => (state.isChatOnly = !state.isChatOnly), {
          "aria-pressed": state.isChatOnly,
        }),
      button("Mute all", () => prefer({ chat: !preferences.chat }), {
        "aria-pressed": !preferences.chat,
      }),
      closeButton,
    ),
    h(
      "div.log",
      {
        role: "log",
        tabindex: 0,
        "aria-label": hasCommentary ? "Table log" : "Messages",
        onscroll,
      },
      shown.map(drawnLine),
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
        enterkeyhint: "send",
        "data-key": "t",
        after: takesFocus ? focusWhenNew : null,
      }),
      h("button", {}, "Send"),
    ),
    problem(state.problem),
  );
}

/**
 * The log for a screen reader alone, while the chat's drawer is closed.
 * @param {NumberedLine[]} lines
 */
export function spokenLog(lines) {
  const heard = lines.filter((line) => line.kind !== "said" || isHeard(line));
  return spokenLines(heard.slice(-SPOKEN_LINES));
}

const spokenLines = memoize((/** @type {NumberedLine[]} */ lines) =>
  h(
    "div.unseen",
    { key: "spoken", role: "log", "aria-label": "Table log" },
    lines.map(({ id, kind, name, text }) => {
      const speaker = name ? name + (kind === "said" ? ": " : " ") : "";
      return h("p", { key: id }, speaker + text);
    }),
  ),
);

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
    isSaid &&
      name !== room.me?.name &&
      button("Mute", mute, { class: "link", "aria-label": `Mute ${name}` }),
    name && h("b", {}, playerName(name), isSaid ? ": " : " "),
    h("bdi", {}, text),
  );
}
