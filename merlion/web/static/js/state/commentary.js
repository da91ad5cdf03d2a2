/** @import {GameEvents} from "../protocol.js" */
import { cardsInText, chips, ordinal, stakes } from "../format.js";

/** @typedef {{kind: string, name?: string, text: string}} Line A line of a table's log. */

/** @type {Record<number, string>} */
const STREETS = { 3: "Flop", 4: "Turn", 5: "River" };

/** @type {{[C in keyof GameEvents]?: (event: GameEvents[C]) => Line[]}} */
const LINES = {
  hand_started: ({ hand }) => [{ kind: "hand", text: `Hand ${hand}` }],
  hole_cards: ({ cards }) => [{ kind: "result", text: `Your cards: ${cardsInText(cards)}` }],
  action: ({ name, action, amount, added, stack }) => [
    { kind: "play", name, text: move(action, amount, added) + (stack ? "" : " and is all in") },
  ],
  board: ({ cards }) => [
    { kind: "result", text: `${STREETS[cards.length]}: ${cardsInText(cards)}` },
  ],
  shown: ({ name, cards }) => [{ kind: "play", name, text: `shows ${cardsInText(cards)}` }],
  mucked: ({ name }) => [{ kind: "play", name, text: "mucks" }],
  hand_finished: ({ pots, seats }) =>
    pots.flatMap(({ winners, won_with }) =>
      winners.map(({ seat, amount }) => ({
        kind: "result",
        name: seats.find((row) => row.seat === seat)?.name,
        text: `wins ${chips(amount)}${won_with ? ` (${won_with})` : ""}`,
      })),
    ),
  hand_voided: ({ reason }) => [{ kind: "notice", text: `The hand is void. ${reason}` }],
  chat: ({ name, text }) => [{ kind: "said", name: `${name}:`, text }],
  notice: ({ text }) => [{ kind: "notice", text }],
  level: (event) => [{ kind: "notice", text: `Level ${event.level}: blinds ${stakes(event)}` }],
  eliminated: ({ name, place }) => [
    { kind: "result", name, text: `is out in ${ordinal(place)} place` },
  ],
  game_finished: ({ game, standings: [winner] }) =>
    winner?.place ? [{ kind: "notice", name: winner.name, text: `wins ${game}` }] : [],
};

const HEADLINE_TOPICS = ["table_broke", "balance", "final_table", "cancelled", "withdrawn"];

/** @type {{[C in keyof GameEvents]?: (event: GameEvents[C], me?: string) => string}} */
const HEADLINES = {
  notice: ({ topic, text }) => (HEADLINE_TOPICS.includes(topic ?? "") ? text : ""),
  eliminated: ({ game, name, place, final, prize, can_re_enter }, me) =>
    name !== me
      ? ""
      : `You are out of ${game} in ${ordinal(place)} place${final ? "" : " for now"}.` +
        (prize ? ` You win ${chips(prize)} when it ends.` : "") +
        (can_re_enter ? " You may re-enter." : ""),
  game_finished: ({ game, standings, place, prize }) =>
    !standings[0]?.place
      ? standings.length
        ? `${game} is over.`
        : ""
      : `${place === 1 ? "You have" : `${standings[0].name} has`} won ${game}.` +
        (place && place > 1 ? ` You finished ${ordinal(place)}.` : "") +
        (prize ? ` Your prize is ${chips(prize)}.` : ""),
};

/**
 * What the player must hear of even while looking at another table, or "".
 * @template {keyof GameEvents} C
 * @param {C} channel
 * @param {GameEvents[C]} event
 * @param {string} [me]
 */
export function headlineOf(channel, event, me) {
  return HEADLINES[channel]?.(event, me) ?? "";
}

/**
 * @template {keyof GameEvents} C
 * @param {C} channel
 * @param {GameEvents[C]} event
 */
export function commentOn(channel, event) {
  return LINES[channel]?.(event) ?? [];
}

/**
 * @param {string} action
 * @param {number} amount
 * @param {number} added
 */
function move(action, amount, added) {
  if (action === "fold" || action === "check") return `${action}s`;
  return action === "raise" ? `raises to ${chips(amount)}` : `${action}s ${chips(added)}`;
}
