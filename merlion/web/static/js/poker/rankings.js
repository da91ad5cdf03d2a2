/**
 * Finding the cards that make a hand, by each ranking that a variant's rules can name. No event
 * names a hand before the showdown, or says which cards won. The server alone decides who wins.
 */
/** @import {Rules} from "../protocol.js" */
/** @import {Holding} from "./hands.js" */
import { memoize } from "../lib/memoize.js";
import { highHand, rankNumber } from "./hands.js";
import { aceToFive, badugi, deuceToSeven, eightOrBetter } from "./lows.js";

/**
 * @typedef {object} Ranking
 * @property {<T>(hole: T[], board: T[]) => T[][]} choices The cards that may play.
 * @property {(cards: string[]) => Holding | null} rate
 * @property {boolean} [acesAreLow]
 */

/** @type {Ranking["choices"]} */
const anyFive = (hole, board) => choose([...hole, ...board], 5);
/** @type {Ranking["choices"]} */
const twoAndThree = (hole, board) =>
  choose(hole, 2).flatMap((two) => choose(board, 3).map((three) => [...two, ...three]));
/** @type {Ranking["choices"]} */
const anyNumber = (hole) => hole.flatMap((_, index) => choose(hole, index + 1));

/** @type {Record<string, Ranking | undefined>} */
export const RANKINGS = {
  high: { choices: anyFive, rate: highHand },
  omaha_high: { choices: twoAndThree, rate: highHand },
  short_deck: { choices: anyFive, rate: (cards) => highHand(cards, { isShortDeck: true }) },
  pairs: { choices: anyFive, rate: (cards) => highHand(cards, { pairsOnly: true }) },
  ace_to_five: { choices: anyFive, rate: aceToFive, acesAreLow: true },
  deuce_to_seven: { choices: anyFive, rate: deuceToSeven },
  badugi: { choices: anyNumber, rate: badugi, acesAreLow: true },
  eight_or_better: { choices: anyFive, rate: eightOrBetter },
  omaha_eight_or_better: { choices: twoAndThree, rate: eightOrBetter },
};

export const bestHand = memoize(
  /**
   * @param {string | null} ranking
   * @param {string[]} hole
   * @param {string[]} board
   * @returns {Holding | undefined} Undefined if no hand counts, or the ranking is not known here.
   */
  (ranking, hole, board) => {
    const found = RANKINGS[ranking ?? ""];
    if (!found || !hole.length) return undefined;
    const holdings = found.choices(hole, board).flatMap((cards) => found.rate(cards) ?? []);
    return holdings.sort((a, b) => b.value - a.value)[0];
  },
);

/**
 * Name a hand as it stands: the high, and then any low.
 * @param {Rules} rules
 * @param {string[]} hole
 * @param {string[]} board
 */
export function handNames({ ranking, low_ranking }, hole, board) {
  return [ranking, low_ranking].flatMap((each) => bestHand(each, hole, board)?.name ?? []);
}

/**
 * Sort a draw hand as the server deals it, from the highest card.
 * @param {Rules} rules
 * @param {string[]} cards
 */
export function inDrawOrder({ ranking }, cards) {
  const rank = (/** @type {string} */ card) => rankNumber(card, RANKINGS[ranking]?.acesAreLow);
  return [...cards].sort((a, b) => rank(b) - rank(a) || b.localeCompare(a));
}

/**
 * Every way to take `size` of the cards, or all of them if there are no more.
 * @template T
 * @param {T[]} cards
 * @param {number} size
 * @returns {T[][]}
 */
function choose(cards, size) {
  if (cards.length <= size) return [cards];
  if (!size) return [[]];
  const [first, ...rest] = cards;
  return [...choose(rest, size - 1).map((others) => [first, ...others]), ...choose(rest, size)];
}
