import { el } from "../dom.js";
import { rankOf, suitOf } from "../format.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {(string | null)[]} cards A null is a card face down. */
export function cardRow(cards) {
  return el("div", { className: "cards" }, ...cards.map(cardFace));
}

/** @param {string | null} card */
function cardFace(card) {
  if (card === null) return el("span", { className: "card back" });
  const className = "dh".includes(card[1]) ? "card red" : "card";
  const ariaLabel = `${rankOf(card)} of ${SUIT_NAMES[card[1]]}`;
  const face = [rankOf(card), suitOf(card)].map((symbol) => el("span", {}, symbol));
  return el("span", { className, role: "img", ariaLabel }, ...face);
}
