import { h } from "../lib/dom.js";
import { rankOf, suitOf } from "../lib/format.js";
import { rankName } from "../poker/hands.js";
import { button } from "./widgets.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/**
 * @typedef {{discards: string[], toggle: (card: string) => void}} DiscardPicker
 *
 * @typedef {object} RowOptions
 * @property {unknown} [key] A new key deals the cards afresh.
 * @property {{half: string, cards: string[]}[]} [winning] The cards that won each half of a pot.
 * @property {string[]} [up] In stud, those that were dealt face up.
 * @property {DiscardPicker} [picker] With this, each card is a button.
 */

/** @param {string} card */
export const cardName = (card) => `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;

/**
 * @param {(string | null)[]} cards A null is a card face down.
 * @param {RowOptions} options
 */
export function cardRow(cards, options = {}) {
  const faces = cards.filter(Boolean).length;
  return h(
    "span.cards",
    {
      key: `cards ${options.key ?? ""}`,
      class: cards.length > 2 && "many",
      vars: { faces, backs: cards.length - faces },
    },
    cards.map((card, index) =>
      card ? face(card, index, options) : h("span.card.back", { key: index, vars: orderOf(index) }),
    ),
  );
}

/** @param {number} index The first three cards are dealt one after another. */
const orderOf = (index) => ({ order: index > 2 ? 0 : index });

/**
 * @param {string} card
 * @param {number} index
 * @param {RowOptions} options
 */
function face(card, index, { winning = [], up = [], picker }) {
  const halves = new Set(winning.filter(({ cards }) => cards.includes(card)).map((w) => w.half));
  const hasLow = winning.some(({ half }) => half === "low");
  const side = up.length > 0 && (up.includes(card) ? "up" : "down");
  const result = halves.size > 0 && (hasLow ? `winning ${[...halves].join(" and ")}` : "winning");
  const label = [cardName(card), side && `dealt ${side}`, result].filter(Boolean).join(", ");
  const props = {
    key: card,
    vars: orderOf(index),
    class: [
      "card",
      SUIT_NAMES[card[1]],
      side,
      result ? "winning" : winning.length > 0 && "losing",
      ...halves,
    ],
  };
  const marks = [h("b", {}, rankOf(card)), h("i", {}, suitOf(card))];
  if (!picker) return h("span", { ...props, role: "img", "aria-label": label }, marks);
  const picture = h("span", { role: "img", "aria-label": `Discard the ${label}` }, marks);
  return button(picture, () => picker.toggle(card), {
    ...props,
    "aria-pressed": picker.discards.includes(card),
    "aria-keyshortcuts": index + 1,
    "data-key": index + 1,
  });
}
