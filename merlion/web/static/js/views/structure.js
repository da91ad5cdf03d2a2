/** A tournament's prizes and levels, as tables. */
/** @import {Structure} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { chips, duration, ordinal, shortChips } from "../lib/format.js";
import { dataTable } from "./widgets.js";

/**
 * @param {string} label
 * @param {Parameters<typeof dataTable>[1]} headings
 * @param {Parameters<typeof dataTable>[2]} rows
 */
const scrolling = (label, headings, rows) =>
  h(
    "div.scrolling",
    { tabindex: 0, role: "group", "aria-label": label },
    dataTable(label, headings, rows),
  );

/**
 * @param {number[]} prizes
 * @param {number | null} [ownPlace]
 */
export function prizesTable(prizes, ownPlace) {
  const rows = prizes.map((prize, index) => ({
    key: index,
    cells: [ordinal(index + 1), chips(prize)],
    isOwn: index + 1 === ownPlace,
  }));
  return scrolling("Payouts", ["Place", ">Prize"], rows);
}

/**
 * @param {Structure} structure
 * @param {number} [levelInPlay]
 */
export function levelsTable({ levels, lengths, breaks }, levelInPlay) {
  const rows = levels.flatMap(([small, big, ante], index) => {
    const blinds = `${shortChips(small)}/${shortChips(big)}`;
    const cells = [`${index + 1}`, blinds, ante ? shortChips(ante) : "–", duration(lengths[index])];
    const level = { key: index, cells, isOwn: index + 1 === levelInPlay };
    const rest = { key: `break ${index}`, cells: ["Break", "", "", duration(breaks[index])] };
    return breaks[index] ? [level, rest] : [level];
  });
  return scrolling("Levels", ["Level", ">Blinds", ">Ante", ">Length"], rows);
}
