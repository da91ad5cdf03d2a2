/** Naming a hand, and finding the five cards that make it. The server alone decides who wins. */

const RANKS = "23456789TJQKA";
const NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const ACE = 12;
const FIVE = 3;

/** @typedef {{cards: string[], name: string, value: number}} Holding The greater value wins. */

/** @param {string} card */
export const rankName = (card) => NAMES[RANKS.indexOf(card[0])];

/**
 * @param {string[]} hole In Omaha there are four, and exactly two of them play.
 * @param {string[]} board
 * @returns {Holding}
 */
export function bestHand(hole, board) {
  const choices =
    hole.length > 2
      ? choose(hole, 2).flatMap((two) => choose(board, 3).map((three) => [...two, ...three]))
      : choose([...hole, ...board], 5);
  return (board.length < 3 ? choose(hole, 2) : choices)
    .map(holdingOf)
    .reduce((best, holding) => (holding.value > best.value ? holding : best));
}

/**
 * @param {string[]} cards
 * @param {number} size
 * @returns {string[][]}
 */
function choose(cards, size) {
  if (!size) return [[]];
  return cards.flatMap((card, index) =>
    choose(cards.slice(index + 1), size - 1).map((rest) => [card, ...rest]),
  );
}

/**
 * @param {string[]} cards
 * @returns {Holding}
 */
function holdingOf(cards) {
  const all = cards.map((card) => RANKS.indexOf(card[0]));
  const copies = (/** @type {number} */ rank) => all.filter((other) => other === rank).length;
  let ranks = [...new Set(all)].sort((a, b) => copies(b) - copies(a) || b - a);
  const isWheel = ranks.length === 5 && ranks[0] === ACE && ranks[1] === FIVE;
  const isStraight = isWheel || (ranks.length === 5 && ranks[0] - ranks[4] === 4);
  const isFlush = cards.length === 5 && cards.every((card) => card[1] === cards[0][1]);
  if (isWheel) ranks = [FIVE];

  const [most, second] = ranks.map(copies);
  const high = NAMES[ranks[0]];
  const [firsts, seconds] = ranks.map((rank) => NAMES[rank].replace(/x$/, "xe") + "s");
  /** @type {[boolean, string][]} From the best down. */
  const categories = [
    [isStraight && isFlush, ranks[0] === ACE ? "Royal flush" : `Straight flush, ${high} high`],
    [most === 4, `Four ${firsts}`],
    [most === 3 && second === 2, `Full house, ${firsts} over ${seconds}`],
    [isFlush, `Flush, ${high} high`],
    [isStraight, `Straight, ${high} high`],
    [most === 3, `Three ${firsts}`],
    [most === 2 && second === 2, `Two pair, ${firsts} and ${seconds}`],
    [most === 2, `Pair of ${firsts}`],
    [true, `${high[0].toUpperCase()}${high.slice(1)} high`],
  ];
  const index = categories.findIndex(([applies]) => applies);
  const kickers = ranks.reduce((sum, rank, place) => sum + rank / 13 ** (place + 1), 0);
  return { cards, name: categories[index][1], value: categories.length - index + kickers };
}
