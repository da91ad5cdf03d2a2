/** @import {GameEvents, PastHand} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
/** @import {TableState} from "./table.js" */
import { commentOn } from "./commentary.js";
import { applyEvent, seatAt, tableFrom } from "./table.js";

const BOARD_SIZES = { preflop: 0, flop: 3, turn: 4, river: 5 };

/**
 * A finished hand as the table looked after each step, by replaying its events.
 * @param {PastHand} hand
 */
export function framesOf(hand) {
  const seats = hand.seats.map((row) => ({ ...row, stack: row.starting_stack }));
  const idle = { next: null, next_seconds: null, next_bank_seconds: null };
  const table = tableFrom({
    ...hand,
    ...idle,
    seats: seats.map((row) => ({ ...row, bet: 0, state: "playing", in_hand: true, shown: [] })),
    action_seconds: 0,
    pending_chips: 0,
    pot: 0,
    posts: [],
    actions: [],
  });
  /** @type {{table: TableState, lines: Line[]}[]} */
  const frames = [];
  let played = 0;

  /**
   * @template {keyof GameEvents} C
   * @param {C} channel
   * @param {GameEvents[C]} event
   */
  function step(channel, event) {
    applyEvent(table, channel, event);
    const due = hand.actions[played];
    table.next = due && sizeOf(due.street) === table.board.length ? due.seat : null;
    table.cards = hand.cards;
    frames.push({ table: structuredClone(table), lines: commentOn(channel, event) });
  }

  step("hand_started", { ...hand, ...idle, seats });
  const lastBetting = sizeOf(hand.actions.at(-1)?.street ?? "preflop");
  for (const size of Object.values(BOARD_SIZES).filter((size) => size <= hand.board.length)) {
    if (size) step("board", { ...idle, cards: hand.board.slice(0, size) });
    for (const action of hand.actions.filter(({ street }) => sizeOf(street) === size)) {
      const { name = "", stack = 0 } = seatAt(table, action.seat) ?? {};
      played++;
      step("action", {
        ...action,
        ...idle,
        name,
        stack: stack - action.added,
        pot: table.pot + action.added,
      });
    }
    if (size !== lastBetting || !hand.shown.length) continue;
    for (const seat of hand.shown) step("shown", seats.filter((row) => row.seat === seat)[0]);
    for (const row of table.seats) if (row.in_hand && !row.shown.length) step("mucked", row);
  }
  step("hand_finished", hand);
  return frames;
}

/** @param {string} street */
const sizeOf = (street) => BOARD_SIZES[/** @type {keyof typeof BOARD_SIZES} */ (street)];
