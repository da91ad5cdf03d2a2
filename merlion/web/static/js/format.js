/** @type {Record<string, string>} */
const VARIANTS = { nlhe: "No-limit hold'em", flhe: "Fixed-limit hold'em", plo: "Pot-limit Omaha" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };

/** @param {number} amount */
export const chips = (amount) => amount.toLocaleString("en-US");

/** @param {string} card */
export const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card The selector after the symbol stops phones drawing it as an emoji. */
export const suitOf = (card) => `${SUIT_SYMBOLS[card[1]]}\ufe0e`;

/** @param {string[]} cards */
export const cardsInText = (cards) => cards.map((card) => rankOf(card) + suitOf(card)).join(" ");

/** @param {{variant: string, blinds: [number, number], ante: number}} game */
export function gameTitle({ variant, blinds, ante }) {
  const stakes = blinds.map(chips).join("/") + (ante ? `, ante ${chips(ante)}` : "");
  return `${VARIANTS[variant] ?? variant} ${stakes}`;
}

/**
 * Read "300", "1,200" or "1.2k".
 * @param {string} text
 */
export function parseChips(text) {
  const found = /^(\d+|\d{1,3}(?:[, ]\d{3})+|\d*\.\d+(?= ?[km])) ?([km]?)$/i.exec(text.trim());
  const exponent = { k: 3, m: 6 }[found?.[2].toLowerCase() ?? ""] ?? 0;
  const amount = Number(`${found?.[1].replace(/[, ]/g, "")}e${exponent}`);
  if (!Number.isSafeInteger(amount)) throw new Error("Type a whole number, such as 300 or 1.2k.");
  return amount;
}
