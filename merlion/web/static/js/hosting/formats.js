/** Each kind of setting is turned into the text of its field here, and read back from it. */
import { chips, parseChips } from "../lib/format.js";

/**
 * @typedef {object} Format
 * @property {(value: any) => any} show
 * @property {(typed: any) => any} read It throws an Error that says what to type.
 * @property {string} [unit]
 */

/** @param {string} text A comma is a decimal point, unless it marks thousands. */
function parseDecimal(text) {
  const plain = text.trim().replace(/(?<=\d),(?=\d{3}\b)/g, "");
  if (!/^(\d+([.,]\d*)?|[.,]\d+)$/.test(plain)) throw new Error("Type a number, such as 5 or 2.5.");
  return Number(plain.replace(",", "."));
}

/** @param {number} number */
const showDecimal = (number) => `${Number(number.toFixed(3))}`;

/** @param {string} text Such as "50/30/20", "50%, 30%, 20%" or "62,5; 37,5". */
function parsePercentages(text) {
  const hasOtherSeparators = /[/;%]|\d\s+\d/.test(text);
  const pointed = hasOtherSeparators ? text.replace(/(?<=\d),(?=\d)/g, ".") : text;
  const shares = pointed.split(/[\s,/;%-]+/).filter(Boolean);
  if (/(^|\s)-\d/.test(text) || !shares.every((share) => /^\d*\.?\d+$/.test(share)))
    throw new Error("Type a percentage for each place, such as 50/30/20.");
  return shares.map(Number);
}

/** @param {string} text Such as "textbook 3, equity". */
function parseWeights(text) {
  const entries = text.split(/[,;]/).filter((part) => part.trim());
  return Object.fromEntries(
    entries.map((part) => {
      const found = /^([a-z_]+)[\s=:]*(\d*\.?\d+)?$/i.exec(part.trim());
      if (!found) throw new Error("Type each style and its weight, such as textbook 3, equity 1.");
      return [found[1].toLowerCase(), Number(found[2] ?? 1)];
    }),
  );
}

/** @param {string} moment As a `datetime-local` input takes it, in the player's own time zone. */
function showMoment(moment) {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

/** @param {string | (string | number)[][]} levels A preset, a sheet, or the config's list. */
function showLevels(levels) {
  if (typeof levels === "string") return levels;
  const rows = levels.map((row) => (row[0] === "break" ? ["Break", "", "", row[1]] : row));
  return [["SB", "BB", "Ante", "Minutes"], ...rows].map((row) => row.join("; ")).join("\n");
}

/** @param {any} value */
const same = (value) => value;

/** @satisfies {Record<string, Format>} */
export const FORMATS = {
  text: { show: same, read: (text) => text.trim() },
  flag: { show: same, read: same },
  choice: { show: same, read: same },
  whole: { show: chips, read: parseChips },
  pair: { show: (pair) => pair.map(chips), read: (pair) => pair.map(parseChips) },
  decimal: { show: showDecimal, read: parseDecimal },
  seconds: { show: showDecimal, read: parseDecimal, unit: "seconds" },
  minutes: {
    show: (seconds) => showDecimal(seconds / 60),
    read: (text) => Math.round(60 * parseDecimal(text)),
    unit: "minutes",
  },
  percentages: { show: (shares) => shares.join("/"), read: parsePercentages, unit: "%" },
  weights: {
    show: (weights) =>
      Object.entries(weights)
        .map((entry) => entry.join(" "))
        .join(", "),
    read: parseWeights,
  },
  moment: {
    show: showMoment,
    read: (text) => new Date(text).toISOString().replace(/\.\d+Z$/, "+00:00"),
  },
  times: {
    show: (times) => [times].flat().join("; "),
    read(/** @type {string} */ text) {
      const times = text.split(";").flatMap((time) => time.trim() || []);
      return times.length === 1 ? times[0] : times;
    },
  },
  levels: {
    show: showLevels,
    read(text) {
      if (!text.trim()) throw new Error("Paste or type a level on each row, such as 25/50.");
      return text;
    },
  },
  variant: {
    show: same,
    read(variant) {
      if (!variant.length) throw new Error("Tick the games of your mix.");
      return Array.isArray(variant) && variant.length === 1 ? variant[0] : variant;
    },
  },
};
