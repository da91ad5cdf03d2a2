/** @import {Pot, SeatRow, Snapshot, StackRow, GameEvents, Turn} from "../protocol.js" */

/**
 * A table as its events have left it. A finished hand stays on view until the next one starts.
 * @typedef {Snapshot & {turn: (Turn & {openedAt: number}) | null, pots: Pot[],
 *   isOver: boolean, isSittingOut: boolean}} TableState
 */

/** @type {{[C in keyof GameEvents]?: (table: TableState, event: GameEvents[C]) => void}} */
const UPDATES = {
  seat(table, event) {
    if (table.isOver) return; // The winner stays on view.
    const before = seatAt(table, event.seat);
    table.seats = table.seats.filter((row) => row !== before);
    if (event.state === "left") {
      // Whoever takes the seat next did not win the last hand.
      for (const pot of table.pots) pot.winners = pot.winners.filter((w) => w.seat !== event.seat);
      return;
    }
    const lastHand = before && !table.hand ? { in_hand: before.in_hand, shown: before.shown } : {};
    table.seats.push({ ...event, ...lastHand });
  },
  hand_started(table, { hand, button, blinds, seats, posts, next }) {
    Object.assign(table, { hand, button, blinds, next, cards: [], board: [], pot: 0, pots: [] });
    for (const row of table.seats) Object.assign(row, { in_hand: false, shown: [] });
    for (const { seat, stack } of seats) change(table, seat, { stack, in_hand: true });
    for (const { seat, kind, amount } of posts) {
      const row = seatAt(table, seat);
      table.pot += amount;
      if (row) row.stack -= amount;
      if (row && kind !== "ante") row.bet = amount;
    }
  },
  hole_cards(table, { cards }) {
    table.cards = cards;
  },
  your_turn(table, turn) {
    table.turn = { ...turn, openedAt: performance.now() };
  },
  action(table, { seat, action, amount, stack, pot, next }) {
    Object.assign(table, { pot, next, turn: null });
    change(table, seat, { stack, bet: amount, in_hand: action !== "fold" });
  },
  board(table, { cards, next }) {
    Object.assign(table, { board: cards, next });
    for (const row of table.seats) row.bet = 0;
  },
  shown(table, { seat, cards }) {
    change(table, seat, { shown: cards });
  },
  mucked(table, { seat }) {
    change(table, seat, { in_hand: false });
  },
  hand_finished(table, { pots, seats }) {
    endHand(table, seats);
    table.pots = pots;
  },
  level(table, { blinds, ante }) {
    Object.assign(table, { blinds, ante });
  },
  notice(table, { topic }) {
    table.isSittingOut ||= topic === "sitting_out";
  },
  game_finished(table) {
    Object.assign(table, { isOver: true, seat: null });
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
export function tableFrom(snapshot) {
  return { ...snapshot, turn: null, pots: [], isOver: false, isSittingOut: false };
}

/**
 * @template {keyof GameEvents} C
 * @param {TableState} table
 * @param {C} channel
 * @param {GameEvents[C]} event
 */
export function applyEvent(table, channel, event) {
  UPDATES[channel]?.(table, event);
}

/**
 * @param {TableState} table
 * @param {number | null} seat
 */
export function seatAt(table, seat) {
  return table.seats.find((row) => row.seat === seat);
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
  Object.assign(table, { hand: null, next: null, turn: null, pot: 0 });
  for (const { seat, stack } of stacks) change(table, seat, { stack, bet: 0 });
}
