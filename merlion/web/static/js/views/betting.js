/** @import {Turn} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips, parseChips } from "../lib/format.js";
import { redraw } from "../lib/redraw.js";
import { room } from "../state/room.js";
import { owed } from "../state/table.js";
import { attempt, bound, button, local, problem } from "./widgets.js";

/** @type {[string, number][]} Of the pot after a call, on top of the price. */
const FRACTIONS = [
  ["½ pot", 1 / 2],
  ["¾ pot", 3 / 4],
  ["Pot", 1],
];

/**
 * The three moves keep their places from turn to turn. The choices made in advance have
 * a row of their own, so that a click meant for one can never land on a real call.
 * @param {TableSession} session
 * @param {string} status Shown when there is nothing to choose.
 */
export function bettingControls(session, status) {
  const { turn } = session.table;
  const state = local(`betting ${session.key}`, { turn: 0, typed: "" });
  const isNewTurn = (turn?.turn ?? 0) !== state.turn;
  if (isNewTurn) {
    Object.assign(state, {
      turn: turn?.turn ?? 0,
      typed: chips(turn?.raise?.[0] ?? 0),
      problem: "",
    });
  }
  const size = turn?.raise ? readSize(state.typed, turn.raise) : { amount: 0, problem: "" };
  const isLeague = room.kindOf(session.game) === "fastfold";
  const canFoldFast = isLeague && Boolean(turn || owed(session.table));
  const fold = () => (isLeague ? session.foldFast() : session.act({ cmd: "fold" }));
  const raise = () =>
    turn?.raise && !size.problem && session.act({ cmd: "raise", amount: size.amount });
  const problemId = `size-problem-${session.key}`;

  /**
   * @param {string} label
   * @param {string} key
   * @param {unknown} isOpen
   * @param {() => unknown} work
   */
  const move = (label, key, isOpen, work) =>
    button(label, () => isOpen && attempt(state, work)(), {
      class: `move-${key}`,
      "aria-disabled": !isOpen,
      "aria-keyshortcuts": key === "r" ? null : key,
      "data-key": key === "r" && turn?.raise?.[0] !== turn?.raise?.[1] ? null : key,
      "data-hint": key.toUpperCase(),
      // If Raise kept the focus, one Enter would raise again on the next turn.
      after: (/** @type {HTMLElement} */ element) => {
        if (key === "r" && isNewTurn && element === document.activeElement)
          element.closest("section")?.focus({ preventScroll: true });
      },
    });

  return h(
    "form.controls",
    {
      onsubmit: attempt(state, raise),
      "aria-label": "Your move",
      class: turn && "open",
      novalidate: true,
    },
    h(
      "div.choices",
      {},
      turn
        ? sizing(turn, state, size, problemId)
        : preActions(session, canFoldFast) || h("p.status", {}, status),
    ),
    h(
      "div.moves",
      {},
      move(canFoldFast && !turn ? "Fast fold" : "Fold", "f", turn || canFoldFast, fold),
      move(callLabel(turn), "c", turn, () => session.act({ cmd: "call" })),
      move(raiseLabel(turn, size.amount), "r", turn?.raise && !size.problem, raise),
    ),
    problem(size.problem || state.problem, problemId),
  );
}

/** @param {Turn | null} turn */
function callLabel(turn) {
  if (!turn?.call) return turn ? "Check" : "Call";
  return `Call ${chips(turn.call)}${turn.call === turn.stack ? " (all in)" : ""}`;
}

/**
 * @param {Turn | null} turn
 * @param {number} amount
 */
function raiseLabel(turn, amount) {
  if (!turn?.raise) return "Raise";
  const isAllIn = amount === turn.price - turn.call + turn.stack;
  return `${turn.price ? "Raise to" : "Bet"} ${amount ? chips(amount) : "…"}${isAllIn ? " (all in)" : ""}`;
}

/**
 * @param {string} typed
 * @param {[number, number]} range
 */
function readSize(typed, [least, most]) {
  try {
    const amount = parseChips(typed);
    const isLegal = least <= amount && amount <= most;
    return {
      amount,
      problem: isLegal ? "" : `Choose an amount from ${chips(least)} to ${chips(most)}.`,
    };
  } catch (error) {
    return { amount: 0, problem: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {Turn} turn
 * @param {{typed: string}} state
 * @param {{amount: number, problem: string}} size
 * @param {string} problemId
 */
function sizing({ price, pot, call, raise }, state, size, problemId) {
  if (!raise || raise[0] === raise[1]) return h("p.status", {}, "It is your turn.");
  const [least, most] = raise;
  const choose = (/** @type {number} */ amount) => {
    state.typed = chips(Math.max(least, Math.min(most, Math.round(amount))));
    redraw();
  };
  /** @type {[string, number][]} */
  const sizes = FRACTIONS.map(([label, part]) => [label, price + part * (pot + call)]);
  sizes.push(["Max", most]);
  // Most bets are small, so the slider's first half covers a quarter of the range.
  const position = Math.sqrt(Math.max(0, size.amount - least) / (most - least));
  const steps = Math.min(100, Math.floor(Math.sqrt(most - least)));
  return h(
    "div.sizing",
    {},
    sizes.map(([label, amount], index) =>
      button(label, () => choose(amount), { "data-key": index + 1 }),
    ),
    h("input", {
      type: "range",
      max: steps,
      value: Math.min(steps, Math.round(position * steps)),
      oninput: (/** @type {any} */ event) =>
        choose(least + (event.target.value / steps) ** 2 * (most - least)),
      "aria-label": "Size",
      "aria-valuetext": state.typed,
    }),
    h("input.amount", {
      ...bound(state, "typed"),
      inputmode: "decimal",
      autocomplete: "off",
      enterkeyhint: "go",
      onfocus: (/** @type {any} */ event) => event.target.select(),
      "data-key": "r",
      "aria-label": price ? "Raise to" : "Bet",
      "aria-invalid": Boolean(size.problem),
      "aria-describedby": problemId,
    }),
  );
}

/**
 * @param {TableSession} session
 * @param {boolean} canFoldFast
 */
function preActions(session, canFoldFast) {
  const price = owed(session.table);
  if (price === null || session.own?.state === "leaving") return null;
  /**
   * @param {string} label
   * @param {"fold" | "call"} move
   */
  const toggle = (label, move) =>
    button(label, () => session.togglePreAction(move), {
      key: label,
      "aria-pressed": session.preAction?.move === move,
    });
  return h(
    "div.advance",
    { role: "group", "aria-label": "Choose in advance" },
    !canFoldFast && toggle(price ? "Fold in turn" : "Check/fold", "fold"),
    toggle(price ? `Call ${chips(price)} in turn` : "Check in turn", "call"),
  );
}
