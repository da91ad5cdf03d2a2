/** @import {GameEvents, PastHand} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
/** @import {TableState} from "./table.js" */
import { inDrawOrder } from "../poker/rankings.js";
import { boardSize, facesUp } from "../poker/rounds.js";
import { commentOn } from "./commentary.js";
import { applyEvent, tableFrom } from "./table.js";

/** @typedef {{[C in keyof GameEvents]: [C, GameEvents[C]]}[keyof GameEvents]} Step */

const IDLE = { next: null, next_seconds: null, next_bank_seconds: null };

/**
 * A finished hand as the table looked after each step, by replaying its events.
 * @param {PastHand} hand
 */
export function framesOf(hand) {
  const table = tableFrom({
    ...hand,
    ...IDLE,
    seats: hand.seats.map((row) => ({
      ...row,
      bet: 0,
      state: "playing",
      in_hand: true,
      shown: [],
    })),
    action_seconds: 0,
    pending_chips: 0,
    pot: 0,
    posts: [],
    actions: [],
    cards_each: 0,
    drawing: false,
    mix: [],
    options: { straddle: false, run_twice: false, bomb_pot_every: 0, bomb_pot_ante: 0 },
    straddle: false,
    twice: false,
  });
  /** @type {{table: TableState, lines: Line[]}[]} */
  const frames = [];
  const events = [...eventsOf(hand)];
  for (const [index, [channel, event]] of events.entries()) {
    applyEvent(table, channel, event);
    const due = events.slice(index + 1).find(([later]) => later !== "hole_cards");
    table.next = due?.[0] === "action" || due?.[0] === "drew" ? due[1].seat : null;
    // The player's new cards belong to the step that dealt them.
    const earlier = (channel === "hole_cards" && frames.pop()?.lines) || [];
    const lines = [...earlier, ...commentOn(channel, event, table)];
    frames.push({ table: structuredClone(table), lines });
  }
  return frames;
}

/**
 * The events that a finished hand's player was sent, less whose turn it was.
 * @param {PastHand} hand
 * @returns {Generator<Step>}
 */
export function* eventsOf(hand) {
  const { rules, actions, draws } = hand;
  const seats = hand.seats.map((row) => ({ ...row, stack: row.starting_stack }));
  const lastToAct = Math.max(0, ...[...actions, ...draws].map(({ round }) => round));
  const rowAt = (/** @type {number} */ seat) => seats.filter((row) => row.seat === seat)[0];
  let live = seats;
  let pot = 0;

  for (let round = 0; round <= hand.round; round++) {
    const { board, faces } = dealtBy(hand, round);
    const held = live.map((row) => ({ ...row, cards: row.cards.slice(0, faces.length) }));
    const upCount = faces.filter(Boolean).length;
    const up = upCount ? live.map((row) => ({ ...row, cards: row.up.slice(0, upCount) })) : [];
    const shown = round > lastToAct ? held : [];
    const dealt = { ...IDLE, up, cards_each: faces.length };
    if (round) yield ["board", { ...roundEvent(hand, round), ...dealt, cards: board, shown }];
    else yield ["hand_started", { ...hand, ...dealt, board, seats: structuredClone(seats) }];

    const hasNewCards = !round || faces.length > dealtBy(hand, round - 1).faces.length;
    if (hasNewCards && live.some(({ seat }) => seat === hand.seat)) {
      const cards = ownCardsAfter(hand, round).slice(0, faces.length);
      yield ["hole_cards", { cards, discards: [], drawn: [] }];
    }
    for (const { seat, amount } of round ? [] : hand.posts) {
      rowAt(seat).stack -= amount;
      pot += amount;
    }
    const drawers = draws.filter((draw) => draw.round === round);
    for (const draw of drawers) {
      yield ["drew", { ...rowAt(draw.seat), ...draw, ...IDLE, drawing: draw !== drawers.at(-1) }];
      if (draw.drawn.length) yield ["hole_cards", { ...draw, cards: ownCardsAfter(hand, round) }];
    }
    for (const action of actions.filter((each) => each.round === round)) {
      const row = rowAt(action.seat);
      row.stack -= action.added;
      pot += action.added;
      if (action.action === "fold") live = live.filter((other) => other !== row);
      yield ["action", { ...row, ...action, ...IDLE, pot }];
    }
    if (round !== lastToAct || !hand.shown.length) continue;
    for (const seat of hand.shown) yield ["shown", held.filter((row) => row.seat === seat)[0]];
    for (const row of live) if (!hand.shown.includes(row.seat)) yield ["mucked", row];
  }
  for (let round = lastToAct + 1; hand.second_board.length && round <= hand.round; round++) {
    const second_board = hand.second_board.slice(0, boardSize(rules, round));
    yield ["board", { ...roundEvent(hand, hand.round), second_board }];
  }
  yield ["hand_finished", hand];
}

/**
 * @param {PastHand} hand
 * @param {number} round
 * @returns {GameEvents["board"]}
 */
function roundEvent(hand, round) {
  const { name: round_name, draw: drawing } = hand.rules.rounds[round];
  const { board: cards, faces } = dealtBy(hand, round);
  const none = { second_board: [], up: [], shown: [] };
  return { ...IDLE, ...none, round, round_name, drawing, cards, cards_each: faces.length };
}

/**
 * The board, and which of each player's cards are face up, once a round has been dealt.
 * @param {PastHand} hand
 * @param {number} round
 */
function dealtBy({ rules, board, round: last }, round) {
  // When stud's deck runs short, the last card goes to the board for everyone.
  const isShared = round === last && board.length > boardSize(rules, round);
  return isShared
    ? { board, faces: facesUp(rules, round - 1) }
    : { board: board.slice(0, boardSize(rules, round)), faces: facesUp(rules, round) };
}

/**
 * A record has the player's last cards, so each later draw is undone.
 * @param {PastHand} hand
 * @param {number} round
 */
function ownCardsAfter({ cards, draws, rules }, round) {
  const later = draws.filter((draw) => draw.round > round && draw.drawn.length);
  return later.reduceRight(
    (held, { discards, drawn }) =>
      inDrawOrder(rules, [...held.filter((card) => !drawn.includes(card)), ...discards]),
    cards,
  );
}
