/** Naming and comparing up to five cards as a high hand. */

export const RANKS = "23456789TJQKA";
const NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const ACE = 12;
const SIX = 4;

/** @typedef {{cards: string[], name: string, value: number}} Holding The greater value wins. */

/** @param {string} card */
export const rankName = (card) => NAMES[RANKS.indexOf(card[0])];

/** @param {string} card A two is 0, and an ace that is low is -1. */
export const rankNumber = (card, acesAreLow = false) =>
  acesAreLow && card[0] === "A" ? -1 : RANKS.indexOf(card[0]);

/**
 * @param {string[]} cards
 * @param {{isShortDeck?: boolean, acesAreLow?: boolean, hasWheel?: boolean,
 *   pairsOnly?: boolean}} options With `pairsOnly`, straights and flushes do not count.
 * @returns {Holding}
 */
export function highHand(cards, { isShortDeck, acesAreLow, hasWheel = true, pairsOnly } = {}) {
  const all = cards.map((card) => rankNumber(card, acesAreLow));
  const copies = (/** @type {number} */ rank) => all.filter((other) => other === rank).length;
  let ranks = [...new Set(all)].sort((a, b) => copies(b) - copies(a) || b - a);
  const isFive = ranks.length === 5 && !pairsOnly;
  const isWheel =
    isFive && hasWheel && ranks[0] === ACE && ranks[1] === (isShortDeck ? SIX : 0) + 3;
  const isStraight = isWheel || (isFive && ranks[0] - ranks[4] === 4);
  const isFlush = isFive && cards.every((card) => card[1] === cards[0][1]);
  if (isWheel) ranks = [ranks[1]];

  const [most, second] = ranks.map(copies);
  const names = ranks.map((rank) => NAMES.at(rank) ?? "");
  const [high] = names;
  const [firsts, seconds] = names.map((name) => name.replace(/x$/, "xe") + "s");
  /** @type {[boolean, string][]} From the best down. */
  const categories = [
    [isStraight && isFlush, ranks[0] === ACE ? "Royal flush" : `Straight flush, ${high} high`],
    [most === 4, `Four ${firsts}`],
    [isFlush && Boolean(isShortDeck), `Flush, ${high} high`],
    [most === 3 && second === 2, `Full house, ${firsts} over ${seconds}`],
    [isFlush, `Flush, ${high} high`],
    [isStraight, `Straight, ${high} high`],
    [most === 3, `Three ${firsts}`],
    [most === 2 && second === 2, `Two pair, ${firsts} and ${seconds}`],
    [most === 2, `Pair of ${firsts}`],
    [true, `${high[0].toUpperCase()}${high.slice(1)} high`],
  ];
  const index = categories.findIndex(([applies]) => applies);
  const kickers = ranks.reduce((sum, rank, place) => sum + (rank + 1) / 14 ** (place + 1), 0);
  return { cards, name: categories[index][1], value: categories.length - index + kickers };
}
