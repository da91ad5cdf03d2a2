/** @import {Rules, Stakes} from "../protocol.js" */

/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };

const WHOLE = new Intl.NumberFormat("en-US");
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} amount */
export const chips = (amount) => WHOLE.format(amount);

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

/** @param {{variant_title: string, blinds: [number, number], ante: number}} game */
export const gameTitle = (game) => `${game.variant_title} ${stakes(game)}`;

/** @param {{rules: Rules} & Stakes} table A table or a past hand, which may have no blinds. */
export function tableTitle({ rules, blinds, ante, bet_sizes, bomb_pot }) {
  if (rules.forced_bets === "antes") return `${rules.title}, ante ${chips(ante)}`;
  if (rules.forced_bets === "bring_in")
    return `${rules.title}, bets ${stakes({ blinds: bet_sizes, ante })}`;
  return `${rules.title} ${stakes({ blinds, ante: bomb_pot ? 0 : ante })}`;
}

/** @param {string} kind */
export const kindName = (kind) =>
  ({ cash: "Cash game", tournament: "Tournament", fastfold: "League" })[kind] ?? "Bot table";

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} place */
export function ordinal(place) {
  const rule = ORDINALS.select(place);
  return chips(place) + ({ one: "st", two: "nd", few: "rd" }[String(rule)] ?? "th");
}

/** @param {number} amount */
export const signed = (amount) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {number} amount For the felt, where room is short. */
export const shortChips = (amount, exactBelow = 1e6) =>
  amount < exactBelow ? chips(amount) : COMPACT.format(amount);

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${chips(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const two = (/** @type {number} */ part) => String(Math.floor(part % 60)).padStart(2, "0");
  if (whole >= 86400 * 2) return count(Math.floor(whole / 86400), "day");
  const lead =
    whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${two(whole / 60)}`;
  return `${lead}:${two(whole)}`;
}

/** @param {number} seconds Such as "45 s", "12 min" or "2 h 5 min". */
export function duration(seconds) {
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
  const named = Object.entries(parts).flatMap(([unit, size]) => (size ? `${size} ${unit}` : []));
  return named.join(" ") || "0 s";
}

/** @param {string} moment In the player's own time zone, with the day unless it is today. */
export function localTime(moment) {
  const date = new Date(moment);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? "" : `${date.toLocaleDateString([], { month: "short", day: "numeric" })}, `;
  return day + date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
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
