/**
 * Alerts the player to their turn with a sound, the tab's title and words for a screen reader.
 * While the page is hidden, a turn or a new seat also gets a notification.
 */
/** @import {Note} from "./lib/notifications.js" */
/** @import {Turn} from "./protocol.js" */
/** @import {TableSession} from "./state/table-session.js" */
/** @import {TableState} from "./state/table.js" */
import { chips } from "./lib/format.js";
import { showOnly } from "./lib/notifications.js";
import { hasPassed } from "./lib/redraw.js";
import { href } from "./lib/router.js";
import { play } from "./lib/sound.js";
import { handNames } from "./poker/rankings.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { runningPart } from "./state/turn-clock.js";
import { cardName } from "./views/cards.js";

const CARD_LIST = new Intl.ListFormat("en");
/** A turn that a move chosen in advance answers is over sooner, and needs no notification. */
const NOTIFY_AFTER_MS = 500;

/** @type {Set<string>} */
let alerted = new Set();
/** @type {Set<TableSession>} Those that seated the player since the page was last on view. */
const unseenSeats = new Set();

export const waitingSessions = () => room.tables.all.filter(({ table }) => table.turn);

/** Each turn sounds once when it opens, and once more if it runs into the time bank. */
export function alertToTurns() {
  const waiting = waitingSessions();
  const alerts = waiting.map(({ key, table }) => `${key} ${table.turn?.turn} ${isInBank(table)}`);
  if (preferences.sound && alerts.some((alert) => !alerted.has(alert))) play("turn");
  alerted = new Set(alerts);
  const title = waiting.length ? "● Your turn · Merlion" : "Merlion";
  if (document.title !== title) document.title = title;

  if (!document.hidden) unseenSeats.clear();
  if (preferences.notifications) showOnly(document.hidden ? room.tables.all.flatMap(noteFor) : []);
}

/** @param {TableSession} session */
export function alertToSeat(session) {
  if (document.hidden) unseenSeats.add(session);
}

/** @param {TableState} table */
const isInBank = ({ clock }) => Boolean(clock && runningPart(clock).isBank);

/**
 * @param {TableSession} session
 * @returns {Note[]} It never names cards, since a locked screen may show it.
 */
function noteFor(session) {
  const { key: tag, game, run, name, table, own, result, isSingleTable } = session;
  const hash = href("table", game, run);
  if (table.turn && hasPassed(table.turn.openedAt + NOTIFY_AFTER_MS)) {
    unseenSeats.delete(session);
    return [{ tag, hash, title: `Your turn at ${name}`, body: choiceAt(table.turn) }];
  }
  if (!unseenSeats.has(session) || !own || result) return [];
  const title = isSingleTable ? `You have a seat at ${name}` : `${name} has started`;
  return [{ tag, hash, title, body: "Go to your table." }];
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
