/** @import {CardsRow, GameEvents, Pot, StackRow} from "../protocol.js" */
/** @import {TableState} from "./table.js" */
import { capitalized, cardsInText, chips, ordinal, stakes } from "../lib/format.js";
import { titleOf } from "./runs.js";

/** @typedef {{kind: string, name?: string, text: string}} Line A line of a table's log. */

/** @type {Record<string, string>} */
const POSTS = {
  ante: "an ante",
  small_blind: "the small blind",
  big_blind: "the big blind",
  straddle: "a straddle",
};

/** @type {{[C in keyof GameEvents]?: (event: GameEvents[C], table: TableState) => Line[]}} */
const LINES = {
  variant: ({ rules }) => [{ kind: "notice", text: `The game is now ${rules.title}.` }],
  hand_started: (event) => [
    { kind: "hand", text: `Hand ${event.hand}` },
    ...(event.bomb_pot ? [{ kind: "notice", text: "Bomb pot! Betting starts on the flop." }] : []),
    ...postLines(event),
    ...upCardLines(event.up),
  ],
  hole_cards: ({ cards, discards, drawn }) => [
    ...(drawn.length
      ? [{ kind: "play", text: `You swap ${cardsInText(discards)} for ${cardsInText(drawn)}` }]
      : []),
    { kind: "result", text: `Your cards: ${cardsInText(cards)}` },
  ],
  action: ({ seat, name, action, amount, added, stack }, { moves }) => {
    const text = move(moves[seat] ?? action, amount, added) + (stack ? "" : " and is all in");
    return [{ kind: "play", name, text }];
  },
  board: ({ cards, second_board, round_name, up }, { rules, round }) => {
    const title = second_board.length ? "Second board" : capitalized(round_name);
    const board = cardsInText(second_board.length ? second_board : cards);
    return [
      { kind: "result", text: board ? `${title}: ${board}` : title },
      ...(rules.rounds[round].up ? upCardLines(up) : []),
    ];
  },
  drew: ({ name, count }) => [
    { kind: "play", name, text: count ? `draws ${count}` : "stands pat" },
  ],
  shown: showLines,
  revealed: showLines,
  mucked: ({ name }) => [{ kind: "play", name, text: "mucks" }],
  hand_finished: ({ returned, pots, seats }) => [
    ...(returned ? [returned] : []).map(({ seat, amount }) => ({
      kind: "play",
      name: nameAt(seats, seat),
      text: `takes back an uncalled bet of ${chips(amount)}`,
    })),
    ...pots.flatMap((pot) => winningLines(pot, seats)),
  ],
  topup: ({ chips: amount, after_hand, needs_approval, price }) => {
    const what = price === undefined || price === null ? "top-up" : "purchase";
    const added = `is added${after_hand ? " when this hand ends" : ""}`;
    const text = `Your ${what} of ${chips(amount)} ${needs_approval ? "waits for the host" : added}.`;
    return [{ kind: "notice", text }];
  },
  bounty: ({ name, loser, chips: amount }) => [
    { kind: "result", name, text: `wins a bounty of ${chips(amount)} for ${loser}` },
  ],
  deal_offer: ({ text }) => [{ kind: "notice", text }],
  hand_voided: ({ reason }) => [{ kind: "notice", text: `The hand is void. ${reason}` }],
  chat: chatLines,
  notice: ({ text }) => [{ kind: "notice", text }],
  level: (event) => [{ kind: "notice", text: `Level ${event.level}: blinds ${stakes(event)}` }],
  eliminated: ({ name, place }) => [
    { kind: "result", name, text: `is out in ${ordinal(place)} place` },
  ],
  game_finished: ({ game, standings: [winner] }) =>
    winner?.place ? [{ kind: "notice", name: winner.name, text: `wins ${titleOf(game)}` }] : [],
};

/**
 * @template {keyof GameEvents} C
 * @param {C} channel
 * @param {GameEvents[C]} event
 * @param {TableState} table As the event has left it.
 */
export function commentOn(channel, event, table) {
  return LINES[channel]?.(event, table) ?? [];
}

/**
 * @param {GameEvents["hand_started"]} event
 * @returns {Line[]}
 */
function postLines({ posts, seats, ante }) {
  const antes = posts.filter(({ kind, amount }) => kind === "ante" && amount === ante);
  const isFromAll = antes.length === seats.length;
  return [
    ...(isFromAll ? [{ kind: "play", text: `Everyone posts an ante of ${chips(ante)}` }] : []),
    ...posts
      .filter((post) => !(isFromAll && antes.includes(post)))
      .map(({ seat, kind, amount }) => ({
        kind: "play",
        name: nameAt(seats, seat),
        text: `posts ${POSTS[kind] ?? "a bet"} of ${chips(amount)}`,
      })),
  ];
}

/** @param {GameEvents["chat"]} event */
export function chatLines({ name, text }) {
  return [{ kind: "said", name, text }];
}

/** @param {CardsRow[]} up */
function upCardLines(up) {
  return [...up]
    .sort((a, b) => a.seat - b.seat)
    .map(({ name, cards }) => ({ kind: "play", name, text: `has ${cardsInText(cards)} face up` }));
}

/** @param {CardsRow} row */
function showLines({ name, cards }) {
  return [{ kind: "play", name, text: `shows ${cardsInText(cards)}` }];
}

/**
 * @param {Pot} pot
 * @param {StackRow[]} seats
 * @returns {Line[]}
 */
function winningLines(pot, seats) {
  const hasTwoBoards = pot.parts.some(({ board }) => board > 1);
  const parts = pot.parts.map((part) => {
    const isHalved = pot.parts.some(({ board, half }) => board === part.board && half === "low");
    const where =
      (isHalved ? ` for ${part.half}` : "") + (hasTwoBoards ? ` on board ${part.board}` : "");
    return { ...part, where };
  });
  return (parts.length ? parts : [{ ...pot, where: "" }]).flatMap(({ winners, won_with, where }) =>
    winners.map(({ seat, amount }) => ({
      kind: "result",
      name: nameAt(seats, seat),
      text: `wins ${chips(amount)}${where}${won_with ? ` (${won_with})` : ""}`,
    })),
  );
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
  if (action === "bring-in") return `brings in for ${chips(added)}`;
  if (action === "complete") return `completes to ${chips(amount)}`;
  return action === "raise" ? `raises to ${chips(amount)}` : `${action}s ${chips(added)}`;
}
