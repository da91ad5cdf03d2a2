/** @import {Turn} from "../protocol.js" */
/** @import {PreAction, TableSession} from "../state/table-session.js" */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { chips, parseChips } from "../lib/format.js";
import { redraw } from "../lib/redraw.js";
import { room } from "../state/room.js";
import { isYetToDraw, moveName, owed } from "../state/table.js";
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
  const { table, discards } = session;
  const { turn } = table;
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
  const isDrawing = isYetToDraw(table);
  const canFoldFast = isLeague && !isDrawing && Boolean(turn || owed(table));
  const canFold = (turn && !turn.draw && !turn.bring_in) || canFoldFast;
  const draw = () => session.draw();
  const fold = () => (isLeague ? session.foldFast() : session.act({ cmd: "fold" }));
  const raise = () =>
    turn?.raise && !size.problem && session.act({ cmd: "raise", amount: size.amount });
  const problemId = `size-problem-${session.key}`;

  /**
   * @param {string} label
   * @param {string} place The key of the betting move that has this place.
   * @param {unknown} isOpen
   * @param {() => unknown} work
   */
  const move = (label, place, isOpen, work, key = place) =>
    button(label, () => isOpen && attempt(state, work)(), {
      class: `move-${place}`,
      "aria-disabled": !isOpen,
      "aria-keyshortcuts": key === "r" ? null : key,
      "data-key": key === "r" && turn?.raise?.[0] !== turn?.raise?.[1] ? null : key,
      "data-hint": key.toUpperCase(),
      // If Raise kept the focus, one Enter would raise again on the next turn.
      after: (/** @type {HTMLElement} */ element) => {
        if (place === "r" && isNewTurn && element === document.activeElement)
          element.closest("section")?.focus({ preventScroll: true });
      },
    });

  return h(
    "form.controls",
    {
      onsubmit: attempt(state, raise),
      "aria-label": "Your move",
      class: [turn && "open", table.rules.betting !== "fixed_limit" && "sized"],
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
      move(canFoldFast && !turn ? "Fast fold" : "Fold", "f", canFold, fold),
      isDrawing
        ? move("Stand pat", "c", turn && !discards.length, draw)
        : move(callLabel(turn), "c", turn, () => session.act({ cmd: "call" })),
      isDrawing
        ? move(`Draw ${discards.length || ""}`.trim(), "r", turn && discards.length, draw, "d")
        : move(raiseLabel(table, size.amount), "r", turn?.raise && !size.problem, raise),
    ),
    problem(size.problem || state.problem, problemId),
  );
}

/** @param {Turn | null} turn */
function callLabel(turn) {
  if (!turn?.call) return turn ? "Check" : "Call";
  const verb = turn.bring_in ? "Bring in" : "Call";
  return `${verb} ${chips(turn.call)}${turn.call === turn.stack ? " (all in)" : ""}`;
}

/**
 * @param {TableState} table
 * @param {number} amount
 */
function raiseLabel(table, amount) {
  const { turn } = table;
  if (!turn?.raise) return "Raise";
  const isAllIn = amount === turn.price - turn.call + turn.stack;
  const raise = moveName(table, "raise", amount) === "complete" ? "Complete to" : "Raise to";
  return `${turn.price ? raise : "Bet"} ${amount ? chips(amount) : "…"}${isAllIn ? " (all in)" : ""}`;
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
function sizing({ price, pot, call, raise, draw, bring_in }, state, size, problemId) {
  if (draw) return h("p.status", {}, "Pick the cards to swap, or stand pat.");
  if (bring_in) return h("p.status", {}, "You must open the betting, and cannot fold.");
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
  const isDrawing = isYetToDraw(session.table);
  if (price === null && !isDrawing) return null;
  if (session.isStale || session.own?.state === "leaving") return null;
  const picked = session.discards.length;
  /**
   * @param {string} label
   * @param {PreAction["move"]} move
   */
  const toggle = (label, move) =>
    button(label, () => session.togglePreAction(move), {
      key: label,
      "aria-pressed": session.preAction?.move === move,
    });
  return h(
    "div.advance",
    { role: "group", "aria-label": "Choose in advance" },
    isDrawing
      ? toggle(picked ? `Draw ${picked} in turn` : "Stand pat in turn", "draw")
      : [
          !canFoldFast && toggle(price ? "Fold in turn" : "Check/fold", "fold"),
          toggle(price ? `Call ${chips(price)} in turn` : "Check in turn", "call"),
        ],
  );
}
