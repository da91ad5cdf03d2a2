/** Alerts the player to their turn with a sound, the tab's title, and words for a screen reader. */
/** @import {Turn} from "./protocol.js" */
import { chips } from "./lib/format.js";
import { chime } from "./lib/sound.js";
import { handNames } from "./poker/rankings.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { cardName } from "./views/cards.js";
import { timeLeft } from "./views/seat.js";

const CARD_LIST = new Intl.ListFormat("en");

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
  const { rules, cards, board, turn } = session.table;
  return [
    `Your turn at ${session.name}.`,
    `You hold ${CARD_LIST.format(cards.map(cardName))}.`,
    board.length > 0 && `The board is ${board.map(cardName).join(", ")}.`,
    ...handNames(rules, cards, board).map((name) => `${name}.`),
    `The pot is ${chips(turn.pot)}.`,
    choiceAt(turn),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Turn} turn */
function choiceAt({ draw, bring_in, call }) {
  if (draw) return "Pick the cards to swap, or stand pat.";
  if (bring_in) return `You must bring in for ${chips(call)}, or complete.`;
  return call ? `${chips(call)} to call.` : "You may check.";
}
