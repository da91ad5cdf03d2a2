/** @import {Child} from "../lib/dom.js" */
/** @import {Turn} from "../protocol.js" */
/** @import {PreAction, TableSession} from "../state/table-session.js" */
/** @import {TableState} from "../state/table.js" */
/** @import {SizeState} from "./bet-sizes.js" */
import { h } from "../lib/dom.js";
import { hasPassed } from "../lib/redraw.js";
import { preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { isYetToDraw, moveName, owed } from "../state/table.js";
import { chooseSize, readSize, sizing } from "./bet-sizes.js";
import { amountAt, bigBlindUnit } from "./chips.js";
import { attempt, button, local, problem } from "./widgets.js";

/** The second half of a doubled click must not answer the warning that the first brought up. */
const DOUBLED_CLICK_MS = 500;
/** Nor may it answer the next turn, which can come at once, with another move in the same place. */
const AFTER_MOVE_MS = 400;

/**
 * The three moves keep their places from turn to turn. The choices made in advance have
 * a row of their own, so that a click meant for one can never land on a real call.
 * @param {TableSession} session
 * @param {Child} status Shown when there is nothing to choose.
 */
export function bettingControls(session, status) {
  const { table, discards } = session;
  const { turn } = table;
  const state = local(`betting ${session.key}`, {
    turn: 0,
    unit: 0,
    typed: "",
    chosen: /** @type {number | null} */ (0),
    warnedAt: 0,
    movedAt: -Infinity,
  });
  const isNewTurn = (turn?.turn ?? 0) !== state.turn;
  // What was typed in chips must not be read in big blinds.
  if (isNewTurn || state.unit !== bigBlindUnit(table)) {
    Object.assign(state, {
      turn: turn?.turn ?? 0,
      unit: bigBlindUnit(table),
      warnedAt: 0,
      problem: "",
    });
    chooseSize(state, table, 0);
  }
  const size = turn?.raise ? readSize(state, table) : { amount: 0, problem: "" };
  const isLeague = room.kindOf(session.game) === "fastfold";
  const isDrawing = isYetToDraw(table);
  const canFoldFast = isLeague && !isDrawing && Boolean(turn || owed(table));
  const hasReadWarning = !state.warnedAt || hasPassed(state.warnedAt + DOUBLED_CLICK_MS);
  const canFold = ((turn && !turn.draw && !turn.bring_in) || canFoldFast) && hasReadWarning;
  const draw = () => session.draw();
  function fold() {
    if (turn?.call === 0 && preferences.warnsOfFreeCheck && !state.warnedAt)
      return (state.warnedAt = performance.now());
    return isLeague ? session.foldFast() : session.act({ cmd: "fold" });
  }
  const foldLabel = state.warnedAt ? "Fold anyway" : canFoldFast && !turn ? "Fast fold" : "Fold";
  const isOpen = Boolean(turn) && hasPassed(state.movedAt + AFTER_MOVE_MS);
  const isSending = Boolean(turn) && session.answeredTurn === turn?.turn;
  const raise = () =>
    turn?.raise && !size.problem && session.act({ cmd: "raise", amount: size.amount });
  const problemId = `size-problem-${session.key}`;

  /**
   * @param {string} label
   * @param {string} place The key of the betting move that has this place.
   * @param {unknown} isAllowed
   * @param {() => unknown} work
   */
  function move(label, place, isAllowed, work, key = place) {
    const isLive = isAllowed && (isOpen || !turn);
    const onClick = () => {
      if (!isLive) return;
      if (turn) state.movedAt = performance.now();
      attempt(state, work)();
    };
    return button(label, onClick, {
      class: `move-${place}`,
      "aria-disabled": !isLive,
      "aria-keyshortcuts": key === "r" ? null : key,
      "data-key": key === "r" && turn?.raise?.[0] !== turn?.raise?.[1] ? null : key,
      "data-hint": key.toUpperCase(),
      // If Raise kept the focus, one Enter would raise again on the next turn.
      after: (/** @type {HTMLElement} */ element) => {
        if (place === "r" && isNewTurn && element === document.activeElement)
          element.closest("section")?.focus({ preventScroll: true });
      },
    });
  }

  return h(
    "form.controls",
    {
      onsubmit: attempt(state, raise),
      "aria-label": "Your move",
      key: "controls",
      class: [
        isOpen && "open",
        isSending && "sending",
        table.rules.betting !== "fixed_limit" && "sized",
      ],
      novalidate: true,
    },
    h(
      "div.choices",
      {},
      turn
        ? turnChoices(table, turn, state, problemId)
        : (!session.other?.table && preActions(session, canFoldFast)) || status,
    ),
    h(
      "div.moves",
      {},
      move(foldLabel, "f", canFold, fold),
      isDrawing
        ? move("Stand pat", "c", turn && !discards.length, draw)
        : move(callLabel(table), "c", turn, () => session.act({ cmd: "call" })),
      isDrawing
        ? move(`Draw ${discards.length || ""}`.trim(), "r", turn && discards.length, draw, "d")
        : move(raiseLabel(table, size.amount), "r", turn?.raise && !size.problem, raise),
    ),
    problem((state.typed && size.problem) || state.problem, problemId),
  );
}

/** @param {TableState} table */
function callLabel(table) {
  const { turn } = table;
  if (!turn?.call) return turn ? "Check" : "Call";
  const verb = turn.bring_in ? "Bring in" : "Call";
  return `${verb} ${amountAt(table, turn.call)}${turn.call === turn.stack ? " (all in)" : ""}`;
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
  return `${turn.price ? raise : "Bet"} ${amount ? amountAt(table, amount) : "…"}${isAllIn ? " (all in)" : ""}`;
}

/**
 * What goes above the moves at the player's turn.
 * @param {TableState} table
 * @param {Turn} turn
 * @param {SizeState & {warnedAt: number}} state
 * @param {string} problemId
 */
function turnChoices(table, turn, state, problemId) {
  const { raise, draw, bring_in } = turn;
  if (state.warnedAt)
    return h(
      "div.status",
      { key: "warning" },
      h("p.warning", { role: "alert" }, "You can check for free."),
      button("Back", () => (state.warnedAt = 0)),
    );
  if (draw) return h("p.status", {}, "Pick the cards to swap, or stand pat.");
  if (bring_in) return h("p.status", {}, "You must open the betting, and cannot fold.");
  if (!raise || raise[0] === raise[1]) return h("p.status", {}, "It is your turn.");
  return sizing(table, turn, state, problemId);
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
          toggle(
            price ? `Call ${amountAt(session.table, price)} in turn` : "Check in turn",
            "call",
          ),
        ],
  );
}
