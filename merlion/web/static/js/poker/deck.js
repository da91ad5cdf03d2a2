/** @import {Rules} from "../protocol.js" */
import { RANKS } from "./hands.js";

export const SUITS = "cdhs";

const FULL_DECK = { ranks: RANKS.length, suits: SUITS.length };
/** @type {Record<string, typeof FULL_DECK | undefined>} Short-deck hold'em's and Leduc's. */
const DECKS_BY_RANKING = { short_deck: { ranks: 9, suits: 4 }, pairs: { ranks: 3, suits: 2 } };

/**
 * The deck of a variant that deals more than once. Kuhn's, which varies, is not known here.
 * @param {Rules & {definition?: typeof FULL_DECK | null}} rules
 */
export function deckOf({ definition, ranking }) {
  const { ranks, suits } = definition ?? DECKS_BY_RANKING[ranking] ?? FULL_DECK;
  return [...RANKS.slice(-ranks)].flatMap((rank) =>
    [...SUITS.slice(-suits)].map((suit) => rank + suit),
  );
}
