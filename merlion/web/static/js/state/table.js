/** @import {GameEvents, Next, Pot, SeatRow, Snapshot, StackRow, Turn} from "../protocol.js" */
import { isStud } from "../poker/rounds.js";

/**
 * A table as its events have left it. A finished hand stays on view until the next one starts.
 * This module reads no clock: each time is the `now`, in milliseconds, that came with an event.
 * @typedef {object} Followed
 * @property {(Turn & {openedAt: number}) | null} turn
 * @property {{since: number, seconds: number, bank: number} | null} clock Of the seat to act.
 * @property {Record<number, number>} staked By seat, in the whole hand, less any dead ante.
 * @property {Record<number, string>} moves Each seat's last on this street, or its fold.
 * @property {Pot[]} pots
 * @property {{round: number, bets: Record<number, number>}} gathered The last bets to go to the pot.
 * @property {SeatRow[]} seatChanges Put off until the next hand, so as not to hide a showdown.
 * @property {string | null} lastHand
 * @property {boolean} isNewVariant True for the first hand after a mix has moved on.
 * @typedef {Snapshot & Followed} TableState
 */

/** @type {{[C in keyof GameEvents]?: (table: TableState, event: GameEvents[C], now: number) => void}} */
const UPDATES = {
  seat(table, event) {
    const before = seatAt(table, event.seat);
    const isOwnMove = event.seat === table.seat && Boolean(before?.stack);
    const isGoing = event.state === "left" || before?.state === "left";
    if (before?.shown.length && isGoing && !table.hand && !isOwnMove) {
      before.state = "left";
      table.seatChanges.push(event);
      return;
    }
    table.seats = table.seats.filter((row) => row !== before);
    if (event.state === "left") {
      // Whoever takes the seat next did not win the last hand.
      for (const pot of table.pots) pot.winners = pot.winners.filter((w) => w.seat !== event.seat);
      delete table.moves[event.seat];
      if (event.seat === table.seat) Object.assign(table, { seat: null, cards: [] });
      return;
    }
    const { in_hand, shown, up } = before && !table.hand ? before : event;
    table.seats.push({ ...event, in_hand, shown, up });
  },
  variant(table, { variant, rules }) {
    clearHand(table);
    Object.assign(table, { variant, rules, isNewVariant: true });
  },
  hand_started(table, event, now) {
    const { hand, button, board, cards_each, seats, posts } = event;
    const { blinds, ante, big_blind_ante, bet_sizes, bring_in, bomb_pot } = event;
    clearHand(table);
    Object.assign(table, { hand, lastHand: hand, button, board, cards_each, posts });
    Object.assign(table, { blinds, ante, big_blind_ante, bet_sizes, bring_in, bomb_pot });
    for (const { seat, stack } of seats) change(table, seat, { stack, in_hand: true });
    for (const { seat, cards } of event.up) change(table, seat, { up: cards });
    for (const { seat, kind, amount } of posts) {
      const row = seatAt(table, seat);
      table.pot += amount;
      stake(table, seat, amount, kind);
      if (row) row.stack -= amount;
      if (row && kind !== "ante") row.bet = amount;
      if (kind === "straddle") table.moves[seat] = kind;
    }
    passTurn(table, event, now);
  },
  hole_cards(table, { cards }) {
    table.cards = cards;
  },
  your_turn(table, turn, since) {
    table.turn = { ...turn, openedAt: since };
    table.clock = { since, seconds: turn.seconds, bank: turn.bank_seconds };
  },
  action(table, event, now) {
    const { seat, action, amount, added, stack, pot } = event;
    Object.assign(table, { pot, turn: null });
    table.moves[seat] = moveName(table, action, amount);
    table.actions.push({ round: table.round, seat, action, amount, added });
    stake(table, seat, added);
    change(table, seat, { stack, bet: amount, in_hand: action !== "fold" });
    passTurn(table, event, now);
  },
  board(table, event, now) {
    const { cards: board, second_board, round, cards_each, drawing } = event;
    gatherBets(table);
    Object.assign(table, { board, second_board, round, cards_each, drawing });
    for (const { seat, cards } of event.up) change(table, seat, { up: cards });
    for (const { seat, cards } of event.shown) change(table, seat, { shown: cards });
    for (const row of table.seats) if (row.in_hand) delete table.moves[row.seat];
    passTurn(table, event, now);
  },
  drew(table, event, now) {
    const { seat, count, drawing } = event;
    Object.assign(table, { drawing, turn: null });
    table.draws.push({ round: table.round, seat, count, discards: [], drawn: [] });
    table.moves[seat] = drawName(count);
    passTurn(table, event, now);
  },
  shown(table, { seat, cards }) {
    change(table, seat, { shown: cards });
  },
  revealed(table, { seat, cards }) {
    change(table, seat, { shown: cards });
  },
  mucked(table, { seat }) {
    change(table, seat, { in_hand: false });
    table.moves[seat] = "muck";
  },
  hand_finished(table, { pots, seats }) {
    endHand(table, seats);
    table.pots = structuredClone(pots);
  },
  topup(table, { chips, after_hand }) {
    if (after_hand) table.pending_chips += chips;
  },
  hand_voided(table, { seats }) {
    endHand(table, seats);
    Object.assign(table, { board: [], second_board: [] });
    for (const row of table.seats) Object.assign(row, { in_hand: false, shown: [], up: [] });
  },
};

/**
 * @param {Snapshot} snapshot
 * @returns {TableState}
 */
export function tableFrom(snapshot, now = 0) {
  const { next_seconds: seconds, next_bank_seconds: bank, hand: lastHand } = snapshot;
  const clock = seconds === null ? null : { since: now, seconds, bank: bank ?? 0 };
  /** @type {TableState} */
  const table = {
    ...structuredClone(snapshot),
    actions: [],
    turn: null,
    clock,
    staked: {},
    moves: {},
    pots: [],
    gathered: { round: 0, bets: {} },
    seatChanges: [],
    lastHand,
    isNewVariant: false,
  };
  for (const { seat, amount, kind } of snapshot.posts) {
    stake(table, seat, amount, kind);
    if (kind === "straddle" && !table.round) table.moves[seat] = kind;
  }
  for (const { seat, round, count } of snapshot.draws)
    if (round === table.round) table.moves[seat] = drawName(count);
  for (const row of snapshot.actions) {
    const { seat, round, action, amount, added } = row;
    stake(table, seat, added);
    if (round === table.round || action === "fold")
      table.moves[seat] = moveName(table, action, amount);
    table.actions.push({ ...row });
  }
  return table;
}

/**
 * @template {keyof GameEvents} C
 * @param {TableState} table
 * @param {C} channel
 * @param {GameEvents[C]} event
 */
export function applyEvent(table, channel, event, now = 0) {
  UPDATES[channel]?.(table, event, now);
}

/**
 * @param {TableState} table
 * @param {number | null} seat
 */
export function seatAt(table, seat) {
  return table.seats.find((row) => row.seat === seat);
}

/**
 * What the viewer would have to add to stay in, or null if they cannot bet again in this hand,
 * or not before a draw is over.
 * @param {TableState} table
 */
export function owed(table) {
  const own = seatAt(table, table.seat);
  if (!own?.in_hand || !own.stack || table.next === null || table.drawing) return null;
  // A big blind or a bring-in sets the price in full, even if it was not paid in full.
  const opening = table.rules.forced_bets === "blinds" ? table.blinds[1] : table.bring_in;
  const price = Math.max(table.round ? 0 : opening, ...table.seats.map((row) => row.bet));
  return Math.min(own.stack, price - own.bet);
}

/**
 * True from the start of a draw until the viewer has drawn.
 * @param {TableState} table
 */
export function isYetToDraw(table) {
  const hasDrawn = table.draws.some(
    ({ seat, round }) => seat === table.seat && round === table.round,
  );
  return table.drawing && Boolean(seatAt(table, table.seat)?.in_hand) && !hasDrawn;
}

/**
 * The name of an action that is about to be made. On the wire, stud's bring-in is a call, and its
 * completion a raise.
 * @param {TableState} table
 * @param {string} action
 * @param {number} amount
 */
export function moveName(table, action, amount) {
  if (!isStud(table.rules) || table.round) return action;
  if (action === "call" && !table.actions.length) return "bring-in";
  return action === "raise" && amount <= table.bet_sizes[0] ? "complete" : action;
}

/** @param {TableState} table */
function gatherBets(table) {
  const bets = Object.fromEntries(table.seats.map(({ seat, bet }) => [seat, bet]));
  table.gathered = { round: table.round, bets };
  for (const row of table.seats) row.bet = 0;
}

/** @param {number} count */
const drawName = (count) => (count ? `draw ${count}` : "pat");

/**
 * The main pot and any side pots, of the chips gathered from earlier streets.
 * @param {TableState} table
 */
export function gatheredPots(table) {
  const gathered = (/** @type {SeatRow} */ row) => (table.staked[row.seat] ?? 0) - row.bet;
  const total = table.pot - table.seats.reduce((sum, row) => sum + row.bet, 0);
  const allIn = table.seats.filter((row) => row.in_hand && !row.stack && !row.bet).map(gathered);
  const above = (/** @type {number} */ level) =>
    table.seats.reduce((sum, row) => sum + Math.max(0, gathered(row) - level), 0);
  const tops = [...new Set([total, ...allIn.map(above), 0])].sort((a, b) => b - a);
  return tops.slice(1).map((rest, index) => tops[index] - rest);
}

/**
 * @param {TableState} table
 * @param {number} seat
 * @param {number} amount
 */
function stake(table, seat, amount, kind = "") {
  if (kind === "ante" && table.big_blind_ante) return;
  table.staked[seat] = (table.staked[seat] ?? 0) + amount;
}

/**
 * @param {TableState} table
 * @param {Next} event
 * @param {number} now
 */
function passTurn(table, { next, next_bank_seconds: bank }, now) {
  table.next = next;
  table.clock = bank === null ? null : { since: now, seconds: table.action_seconds, bank };
}

/**
 * @param {TableState} table
 * @param {number} seat
 * @param {Partial<SeatRow>} fields
 */
function change(table, seat, fields) {
  Object.assign(seatAt(table, seat) ?? {}, fields);
}

/**
 * Take the last hand off the table.
 * @param {TableState} table
 */
function clearHand(table) {
  for (const row of table.seats) Object.assign(row, { in_hand: false, shown: [], up: [] });
  for (const row of table.seatChanges.splice(0)) applyEvent(table, "seat", row);
  Object.assign(table, { cards: [], board: [], second_board: [], actions: [], draws: [] });
  Object.assign(table, { round: 0, drawing: false, pot: 0, pots: [], staked: {}, moves: {} });
  table.gathered = { round: 0, bets: {} };
}

/**
 * @param {TableState} table
 * @param {StackRow[]} stacks
 */
function endHand(table, stacks) {
  Object.assign(table, { hand: null, next: null, turn: null, clock: null, pot: 0, moves: {} });
  Object.assign(table, { drawing: false, isNewVariant: false, pending_chips: 0 });
  gatherBets(table);
  for (const { seat, stack } of stacks) change(table, seat, { stack });
}
