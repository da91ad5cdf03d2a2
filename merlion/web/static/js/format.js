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

/** @param {{blinds: [number, number], ante: number}} level */
export function stakes({ blinds, ante }) {
  return blinds.map(chips).join("/") + (ante ? `, ante ${chips(ante)}` : "");
}

/** @param {{variant: string, blinds: [number, number], ante: number}} game */
export const gameTitle = (game) => `${VARIANTS[game.variant] ?? game.variant} ${stakes(game)}`;

/** @param {number} place */
export function ordinal(place) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return chips(place) + ({ one: "st", two: "nd", few: "rd" }[String(rule)] ?? "th");
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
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
