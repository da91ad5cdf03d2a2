/** Finds which sounds are due, by comparing each table on view with its last drawing. */
/** @import {Sound} from "../lib/sound.js" */
/** @import {TableState} from "./table.js" */
import { winnings } from "./showdown.js";

/** @type {Record<string, Sound | undefined>} Any other action puts in chips. */
const ACTION_SOUNDS = { check: "check", fold: "fold" };

/** @type {Map<TableState, ReturnType<typeof progressOf>>} */
let lastDrawn = new Map();

/**
 * A table that has just come into view is silent. So is a snapshot, which makes a new `TableState`.
 * @param {TableState[]} tables Those on view.
 */
export function soundsDue(tables) {
  const before = lastDrawn;
  lastDrawn = new Map(tables.map((table) => [table, progressOf(table)]));
  return tables.flatMap((table) => {
    const progress = before.get(table);
    return (progress && soundSince(progress, table)) ?? [];
  });
}

/** @param {TableState} table */
function progressOf({ hand, actions, draws, cards_each, board, second_board }) {
  const swaps = draws.filter(({ count }) => count).length;
  const dealt = cards_each + board.length + second_board.length + swaps;
  return { hand, dealt, actions: actions.length, pats: draws.length - swaps };
}

/**
 * @param {ReturnType<typeof progressOf>} before
 * @param {TableState} table
 * @returns {Sound | null}
 */
function soundSince(before, table) {
  const now = progressOf(table);
  if (!now.hand) {
    if (!before.hand || !table.pots.length) return null;
    return table.seat !== null && winnings(table, table.seat) > 0 ? "win" : "chips";
  }
  if (now.hand !== before.hand || now.dealt > before.dealt) return "cards";
  if (now.pats > before.pats) return "check";
  const latest = table.actions.slice(before.actions).at(-1);
  return latest ? (ACTION_SOUNDS[latest.action] ?? "chips") : null;
}
