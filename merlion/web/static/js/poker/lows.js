/** Naming and comparing up to five cards as a low hand. Null is for cards that make none. */
/** @import {Holding} from "./hands.js" */
import { highHand, rankNumber } from "./hands.js";

const EIGHT = 6;
/** A high hand's value is below this if it is no more than a high card. */
const PAIR = 2;
const BADUGI_KINDS = ["one-card hand", "two-card hand", "three-card hand", "badugi"];

/** @param {string[]} cards */
export function aceToFive(cards) {
  return reversed(highHand(cards, { acesAreLow: true, pairsOnly: true }), true);
}

/** @param {string[]} cards */
export function deuceToSeven(cards) {
  return reversed(highHand(cards, { hasWheel: false }), false);
}

/** @param {string[]} cards */
export function eightOrBetter(cards) {
  const lows = cards.map((card) => rankNumber(card, true)).filter((rank) => rank <= EIGHT);
  return new Set(lows).size === 5 ? aceToFive(cards) : null;
}

/**
 * @param {string[]} cards
 * @returns {Holding | null}
 */
export function badugi(cards) {
  if (new Set(cards.join("")).size < 2 * cards.length) return null;
  const name = `${spelled(cards, true)} ${BADUGI_KINDS[cards.length - 1]}`;
  return { cards, name, value: cards.length + aceToFive(cards).value };
}

/**
 * @param {Holding} high
 * @param {boolean} acesAreLow
 * @returns {Holding}
 */
function reversed({ cards, name, value }, acesAreLow) {
  return { cards, name: value < PAIR ? `${spelled(cards, acesAreLow)} low` : name, value: -value };
}

/**
 * @param {string[]} cards
 * @param {boolean} acesAreLow
 */
function spelled(cards, acesAreLow) {
  const sorted = [...cards].sort((a, b) => rankNumber(b, acesAreLow) - rankNumber(a, acesAreLow));
  return sorted.map((card) => card[0]).join("-");
}
