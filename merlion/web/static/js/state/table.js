/** @import {GameEvents, Next, Pot, SeatRow, Snapshot, StackRow, Turn} from "../protocol.js" */

/**
 * A table as its events have left it. A finished hand stays on view until the next one starts.
 * This module reads no clock: each time is the `now`, in milliseconds, that came with an event.
 * @typedef {object} Followed
 * @property {(Turn & {openedAt: number}) | null} turn
 * @property {{since: number, seconds: number, bank: number} | null} clock Of the seat to act.
 * @property {Record<number, number>} staked By seat, in the whole hand, less any dead ante.
 * @property {Record<number, string>} moves Each seat's last on this street, or its fold.
 * @property {Pot[]} pots
 * @property {SeatRow[]} seatChanges Put off until the next hand, so as not to hide a showdown.
 * @property {string | null} lastHand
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
    const lastHand = before && !table.hand ? { in_hand: before.in_hand, shown: before.shown } : {};
    table.seats.push({ ...event, ...lastHand });
  },
  hand_started(table, event, now) {
    const { hand, button, blinds, ante, seats, posts } = event;
    for (const row of table.seats) row.shown = [];
    for (const row of table.seatChanges.splice(0)) applyEvent(table, "seat", row);
    Object.assign(table, { hand, lastHand: hand, button, blinds, ante, pot: 0 });
    Object.assign(table, { cards: [], board: [], pots: [], staked: {}, moves: {} });
    for (const row of table.seats) row.in_hand = false;
    for (const { seat, stack } of seats) change(table, seat, { stack, in_hand: true });
    for (const { seat, kind, amount } of posts) {
      const row = seatAt(table, seat);
      table.pot += amount;
      stake(table, seat, amount, kind);
      if (row) row.stack -= amount;
      if (row && kind !== "ante") row.bet = amount;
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
    table.moves[seat] = action;
    stake(table, seat, added);
    change(table, seat, { stack, bet: amount, in_hand: action !== "fold" });
    passTurn(table, event, now);
  },
  board(table, event, now) {
    table.board = event.cards;
    for (const row of table.seats) {
      row.bet = 0;
      if (row.in_hand) delete table.moves[row.seat];
    }
    passTurn(table, event, now);
  },
  shown(table, { seat, cards }) {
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
    table.board = [];
    for (const row of table.seats) Object.assign(row, { in_hand: false, shown: [] });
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
    turn: null,
    clock,
    staked: {},
    moves: {},
    pots: [],
    seatChanges: [],
    lastHand,
  };
  for (const { seat, amount, kind } of snapshot.posts) stake(table, seat, amount, kind);
  for (const { seat, added, action } of snapshot.actions) {
    stake(table, seat, added);
    if (action === "fold") table.moves[seat] = action;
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
 * What the viewer would have to add to stay in, or null if they cannot act again in this hand.
 * @param {TableState} table
 */
export function owed(table) {
  const own = seatAt(table, table.seat);
  if (!own?.in_hand || !own.stack || table.next === null) return null;
  const price = Math.max(
    table.board.length ? 0 : table.blinds[1],
    ...table.seats.map((r) => r.bet),
  );
  return Math.min(own.stack, price - own.bet);
}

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
 * @param {TableState} table
 * @param {StackRow[]} stacks
 */
function endHand(table, stacks) {
  Object.assign(table, { hand: null, next: null, turn: null, clock: null, pot: 0, moves: {} });
  table.pending_chips = 0;
  for (const row of table.seats) row.bet = 0;
  for (const { seat, stack } of stacks) change(table, seat, { stack });
}
