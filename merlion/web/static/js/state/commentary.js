/** @import {GameEvents, StackRow} from "../protocol.js" */
import { cardsInText, chips, ordinal, stakes } from "../lib/format.js";

/** @typedef {{kind: string, name?: string, text: string}} Line A line of a table's log. */

/** @type {Record<number, string>} */
const STREETS = { 3: "Flop", 4: "Turn", 5: "River" };
/** @type {Record<string, string>} */
const POSTS = { ante: "an ante", small_blind: "the small blind", big_blind: "the big blind" };

/** @type {{[C in keyof GameEvents]?: (event: GameEvents[C]) => Line[]}} */
const LINES = {
  hand_started: ({ hand, posts, seats }) => [
    { kind: "hand", text: `Hand ${hand}` },
    ...posts.map(({ seat, kind, amount }) => ({
      kind: "play",
      name: nameAt(seats, seat),
      text: `posts ${POSTS[kind] ?? "a bet"} of ${chips(amount)}`,
    })),
  ],
  hole_cards: ({ cards }) => [{ kind: "result", text: `Your cards: ${cardsInText(cards)}` }],
  action: ({ name, action, amount, added, stack }) => [
    { kind: "play", name, text: move(action, amount, added) + (stack ? "" : " and is all in") },
  ],
  board: ({ cards }) => [
    { kind: "result", text: `${STREETS[cards.length]}: ${cardsInText(cards)}` },
  ],
  shown: ({ name, cards }) => [{ kind: "play", name, text: `shows ${cardsInText(cards)}` }],
  mucked: ({ name }) => [{ kind: "play", name, text: "mucks" }],
  hand_finished: ({ returned, pots, seats }) => [
    ...(returned ? [returned] : []).map(({ seat, amount }) => ({
      kind: "play",
      name: nameAt(seats, seat),
      text: `takes back an uncalled bet of ${chips(amount)}`,
    })),
    ...pots.flatMap(({ winners, won_with }) =>
      winners.map(({ seat, amount }) => ({
        kind: "result",
        name: nameAt(seats, seat),
        text: `wins ${chips(amount)}${won_with ? ` (${won_with})` : ""}`,
      })),
    ),
  ],
  topup: ({ chips: amount, after_hand }) => [
    {
      kind: "notice",
      text: `Your top-up of ${chips(amount)} is added${after_hand ? " when this hand ends" : ""}.`,
    },
  ],
  hand_voided: ({ reason }) => [{ kind: "notice", text: `The hand is void. ${reason}` }],
  chat: ({ name, text }) => [{ kind: "said", name, text }],
  notice: ({ text }) => [{ kind: "notice", text }],
  level: (event) => [{ kind: "notice", text: `Level ${event.level}: blinds ${stakes(event)}` }],
  eliminated: ({ name, place }) => [
    { kind: "result", name, text: `is out in ${ordinal(place)} place` },
  ],
  game_finished: ({ game, standings: [winner] }) =>
    winner?.place ? [{ kind: "notice", name: winner.name, text: `wins ${game}` }] : [],
};

/**
 * @template {keyof GameEvents} C
 * @param {C} channel
 * @param {GameEvents[C]} event
 */
export function commentOn(channel, event) {
  return LINES[channel]?.(event) ?? [];
}

/**
 * @param {StackRow[]} seats
 * @param {number} seat
 */
function nameAt(seats, seat) {
  return seats.find((row) => row.seat === seat)?.name;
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
