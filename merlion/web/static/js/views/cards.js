import { h } from "../lib/dom.js";
import { rankOf, suitOf } from "../lib/format.js";
import { rankName } from "../poker/hands.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {string} card */
export const cardName = (card) => `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;

/**
 * @param {(string | null)[]} cards A null is a card face down.
 * @param {{key?: unknown, winning?: Set<string>}} options A new key deals them afresh.
 */
export function cardRow(cards, { key = "", winning } = {}) {
  const faces = cards.map((card, index) => {
    const props = {
      key: card ?? index,
      vars: { order: index > 2 && cards.length !== 4 ? 0 : index },
    };
    if (card === null) return h("span.card.back", props);
    const isWinning = winning?.has(card);
    return h(
      `span.card.${SUIT_NAMES[card[1]]}`,
      {
        ...props,
        role: "img",
        "aria-label": cardName(card) + (isWinning ? ", winning" : ""),
        class: isWinning ? "winning" : Boolean(winning?.size) && "losing",
      },
      h("b", {}, rankOf(card)),
      h("i", {}, suitOf(card)),
    );
  });
  return h("span.cards", { key: `cards ${key}`, class: cards.length === 4 && "four" }, faces);
}
