/** Alerts the player to their turn with a sound, the tab's title, and words for a screen reader. */
import { chips } from "./lib/format.js";
import { chime } from "./lib/sound.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { cardName } from "./views/cards.js";
import { timeLeft } from "./views/felt.js";

/** @type {Set<string>} */
let alerted = new Set();

export const waitingSessions = () => room.tables.all.filter(({ table }) => table.turn);

/** Each turn sounds once when it opens, and once more if it runs into the time bank. */
export function alertToTurns() {
  const waiting = waitingSessions();
  const alerts = waiting.map(
    ({ table }) => `${table.turn?.turn} ${table.clock && timeLeft(table.clock).isBank}`,
  );
  if (preferences.sound && alerts.some((alert) => !alerted.has(alert))) chime(660, 880);
  alerted = new Set(alerts);
  const title = waiting.length ? "● Your turn · Merlion" : "Merlion";
  if (document.title !== title) document.title = title;
}

export function spokenTurn() {
  const [session] = waitingSessions();
  if (!session?.table.turn) return "";
  const { cards, board, turn } = session.table;
  const on = board.length ? ` The board is ${board.map(cardName).join(", ")}.` : "";
  const price = turn.call ? `${chips(turn.call)} to call` : "You may check";
  return `Your turn at ${session.name}. You hold ${cards.map(cardName).join(" and ")}.${on} The pot is ${chips(turn.pot)}. ${price}.`;
}
