/** @import {PastHand} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { localTime, tableTitle } from "../lib/format.js";
import { hasPassed } from "../lib/redraw.js";
import { href } from "../lib/router.js";
import { framesOf } from "../state/replay.js";
import { isRoomy } from "../lib/screen.js";
import { room } from "../state/room.js";
import { titleOf } from "../state/runs.js";
import { logLine, spokenLog } from "./chat.js";
import { felt } from "./felt.js";
import { netOf } from "./history.js";
import { bound, button, local, problem } from "./widgets.js";

const STEP_MS = 1000;

/** @type {WeakMap<PastHand, ReturnType<typeof framesOf>>} */
const framesByHand = new WeakMap();

/** @param {string} id */
export function replayerPage(id) {
  const { data, error } = room.queries.get("replay", { cmd: "history", hand: id });
  /** @type {PastHand | undefined} */
  const hand = data?.hands[0];
  const back = h("a.button", { href: href("history") }, "All hands");
  if (hand?.hand !== id) {
    const why = error?.message ?? (data && !hand ? "You have finished no such hand." : "");
    return h("div.page.narrow", {}, h("h1", {}, `Hand ${id}`), problem(why), back);
  }
  const frames = framesByHand.get(hand) ?? framesOf(hand);
  framesByHand.set(hand, frames);
  const last = frames.length - 1;
  const state = local(`replay ${id}`, { step: 0, nextAt: Infinity, scrolledFor: 0 });
  const stop = () => (state.nextAt = Infinity);
  while (hasPassed(state.nextAt))
    Object.assign(state, { step: Number(state.step) + 1, nextAt: performance.now() + STEP_MS });
  const step = Math.min(last, Number(state.step));
  if (step === last) stop();
  const isPlaying = state.nextAt < Infinity;
  const play = () =>
    Object.assign(state, {
      step: step === last ? 0 : step,
      nextAt: performance.now() + STEP_MS / 2,
    });
  const goTo = (/** @type {number} */ to) => () => {
    stop();
    state.step = Math.max(0, Math.min(last, to));
  };
  const lines = frames
    .slice(0, step + 1)
    .flatMap((frame) => frame.lines)
    .map((line, id) => ({ ...line, id }));

  /** @param {Element} log Between steps, it stays where the reader has scrolled it. */
  function showLastLine(log) {
    if (state.scrolledFor !== step) log.scrollTop = log.scrollHeight;
    state.scrolledFor = step;
  }

  const log = h(
    "div.log",
    { role: "log", tabindex: 0, "aria-label": "The hand so far", after: showLastLine },
    lines.map(logLine),
  );
  return h(
    "div.table-page",
    { key: id },
    h(
      "section.play-area",
      { "aria-label": "Replay", class: isRoomy() && "has-column" },
      h(
        "div.toolbar",
        {},
        h(
          "div.title",
          {},
          h("h1", {}, `${titleOf(hand.game)}, hand ${id}`),
          h("p.stakes", {}, tableTitle(hand)),
          h("p.facts", {}, h("span", {}, localTime(hand.finished_at)), netOf(hand)),
        ),
        h("div.row.tools", {}, back),
      ),
      felt(frames[step].table),
      h(
        "div.controls",
        {},
        h(
          "div.choices",
          {},
          h("input", {
            type: "range",
            max: last,
            ...bound(state, "step", stop),
            "aria-label": "Step",
          }),
        ),
        h(
          "div.moves",
          {},
          button("Back", goTo(step - 1), { "aria-disabled": step === 0, "data-key": "arrowleft" }),
          button(isPlaying ? "Pause" : "Play", isPlaying ? stop : play, {
            class: "primary",
            "data-key": "p",
          }),
          button("Next", goTo(step + 1), {
            "aria-disabled": step === last,
            "data-key": "arrowright",
          }),
        ),
      ),
      h("div.side", {}, isRoomy() ? h("div.chat", {}, log) : spokenLog(lines)),
    ),
  );
}
