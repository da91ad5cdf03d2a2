/**
 * Each hand's expected share of a pot. Every way to deal the rest is tried if there are few, and
 * otherwise a sample that is the same in every browser. A card is a number here, for speed.
 */
/** @import {Ranking} from "./rankings.js" */
import { SUITS } from "./deck.js";
import { RANKS } from "./hands.js";
import { RANKINGS } from "./rankings.js";

/**
 * @typedef {object} Runout What is face up once the betting is over, and what is still to come.
 * @property {string[]} rankings The high, and then any low.
 * @property {string[][]} hands
 * @property {string[][]} boards Only the last may have cards to come.
 * @property {string[]} unseen
 * @property {number} toBoard
 * @property {number} toEach
 */

/** This many five-card hands are rated for one answer, unless that gives too few deals. */
const MOST_RATINGS = 1_000_000;
const FEWEST_DEALS = 2500;
const SEED = 1;
const NO_HAND = -Infinity;

const CARDS = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
/** Of hands of one size, up to five cards, only those with the same ranks have the same sum. */
const RANK_WEIGHTS = [0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415];
const KEY_LIMIT = 2 * 5 * Math.max(...RANK_WEIGHTS);
/** A hand's key is the sum of these, and one more if it is all of one suit. */
const RANK_KEYS = Int32Array.from(CARDS, (card) => 2 * RANK_WEIGHTS[RANKS.indexOf(card[0])]);
const SUIT_BITS = Int32Array.from(CARDS, (card) => 1 << SUITS.indexOf(card[1]));

/** @type {Map<string, Float64Array>} By ranking and size, each key's value, or 0 until rated. */
const knownValues = new Map();

/** @param {string[]} cards */
const numbered = (cards) => cards.map((card) => CARDS.indexOf(card));

/**
 * @param {Runout} runout
 * @returns {number[]} A share from 0 to 1 for each hand.
 */
export function equities(runout) {
  const { hands, boards } = runout;
  const byBoard = boards.map((board, index) =>
    sharesOn(board, index < boards.length - 1 ? { ...runout, toBoard: 0 } : runout),
  );
  return hands.map((_, hand) => byBoard.reduce((sum, each) => sum + each[hand], 0) / boards.length);
}

/**
 * @param {string[]} board
 * @param {Runout} runout
 */
function sharesOn(board, { rankings, hands, unseen, toBoard, toEach }) {
  // The cards to come are at the start of `cards`, and each hand is a list of places in it.
  const groups = [toBoard, ...hands.map(() => toEach)];
  /** @type {number[]} */
  const cards = [];
  const place = (/** @type {number[]} */ more) => more.map((card) => cards.push(card) - 1);
  const [boardToCome, ...toCome] = groups.map((size) => place(Array(size).fill(0)));
  const boardPlaces = [...place(numbered(board)), ...boardToCome];
  const holePlaces = hands.map((hand, index) => [...place(numbered(hand)), ...toCome[index]]);
  const halves = rankings.map((name) => new Contest(name, holePlaces, boardPlaces));

  const shares = hands.map(() => 0);
  let deals = 0;
  const showDown = () => {
    const won = halves.map((half) => half.winners(cards)).filter((winners) => winners.length);
    for (const winners of won)
      for (const hand of winners) shares[hand] += 1 / won.length / winners.length;
    deals++;
  };
  const ratings = halves.reduce((sum, half) => sum + half.ratingsPerDeal, 0);
  const mostDeals = Math.max(FEWEST_DEALS, Math.floor(MOST_RATINGS / ratings));
  const deck = numbered(unseen);
  if (countDeals(deck.length, groups) <= mostDeals) dealEveryWay(deck, groups, cards, showDown);
  else dealSample(deck, toBoard + toEach * hands.length, mostDeals, cards, showDown);
  return shares.map((share) => share / deals);
}

/** Finds the winners of a pot, or of its half, by one ranking. */
class Contest {
  #rate;
  #choices;
  #values;

  /**
   * @param {string} name The ranking's.
   * @param {number[][]} holePlaces
   * @param {number[]} boardPlaces
   */
  constructor(name, holePlaces, boardPlaces) {
    const { rate, choices } = /** @type {Ranking} */ (RANKINGS[name]);
    this.#rate = rate;
    this.#choices = holePlaces.map((hole) => choices(hole, boardPlaces));
    const kind = `${name} ${this.#choices[0][0].length}`;
    this.#values = knownValues.get(kind) ?? new Float64Array(KEY_LIMIT);
    knownValues.set(kind, this.#values);
    this.ratingsPerDeal = this.#choices.flat().length;
  }

  /** @param {number[]} cards */
  winners(cards) {
    let best = NO_HAND;
    /** @type {number[]} */
    let winners = [];
    for (let hand = 0; hand < this.#choices.length; hand++) {
      const value = this.#bestValue(this.#choices[hand], cards);
      if (value === NO_HAND || value < best) continue;
      if (value > best) winners = [hand];
      else winners.push(hand);
      best = value;
    }
    return winners;
  }

  /**
   * @param {number[][]} choices
   * @param {number[]} cards
   */
  #bestValue(choices, cards) {
    const values = this.#values;
    let best = NO_HAND;
    for (let choice = 0; choice < choices.length; choice++) {
      const places = choices[choice];
      let key = 0;
      let commonSuit = -1;
      for (let index = 0; index < places.length; index++) {
        const card = cards[places[index]];
        key += RANK_KEYS[card];
        commonSuit &= SUIT_BITS[card];
      }
      if (commonSuit) key++;
      values[key] ||= this.#valueOf(places, cards);
      if (values[key] > best) best = values[key];
    }
    return best;
  }

  /**
   * @param {number[]} places
   * @param {number[]} cards
   */
  #valueOf(places, cards) {
    return this.#rate(places.map((place) => CARDS[cards[place]]))?.value ?? NO_HAND;
  }
}

/**
 * @param {number} deckSize
 * @param {number[]} groups The size of each group of cards, within which order does not matter.
 */
function countDeals(deckSize, groups) {
  let count = 1;
  for (const size of groups) for (let card = 1; card <= size; card++) count *= deckSize-- / card;
  return count;
}

/**
 * @param {number[]} deck
 * @param {number[]} groups
 * @param {number[]} cards Each deal is written over its start.
 * @param {() => void} onDeal
 */
function dealEveryWay(deck, groups, cards, onDeal) {
  const startsGroup = groups.flatMap((size) => Array.from({ length: size }, (_, at) => !at));
  const isDealt = deck.map(() => false);
  const deal = (/** @type {number} */ place, /** @type {number} */ from) => {
    if (place === startsGroup.length) return onDeal();
    for (let index = startsGroup[place] ? 0 : from; index < deck.length; index++) {
      if (isDealt[index]) continue;
      cards[place] = deck[index];
      isDealt[index] = true;
      deal(place + 1, index + 1);
      isDealt[index] = false;
    }
  };
  deal(0, 0);
}

/**
 * @param {number[]} deck It is shuffled in place.
 * @param {number} size The cards in a deal.
 * @param {number} deals
 * @param {number[]} cards Each deal is written over its start.
 * @param {() => void} onDeal
 */
function dealSample(deck, size, deals, cards, onDeal) {
  let state = SEED;
  for (let deal = 0; deal < deals; deal++) {
    for (let place = 0; place < size; place++) {
      // A linear congruential generator, since Math.random takes no seed.
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      const pick = place + Math.floor((state / 2 ** 32) * (deck.length - place));
      cards[place] = deck[pick];
      deck[pick] = deck[place];
      deck[place] = cards[place];
    }
    onDeal();
  }
}
