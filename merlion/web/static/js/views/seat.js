/** @import {Child} from "../lib/dom.js" */
/** @import {SeatRow} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
/** @import {RowOptions} from "./cards.js" */
import { h } from "../lib/dom.js";
import { capitalized, chips, shortChips } from "../lib/format.js";
import { ticking } from "../lib/ticking.js";
import { halvesWon, winnings } from "../state/showdown.js";
import { runningPart } from "../state/turn-clock.js";
import { avatar } from "./avatar.js";
import { cardRow } from "./cards.js";
import { amountAt } from "./chips.js";
import { playerName } from "./widgets.js";

/** @type {Record<string, string>} */
const REMARK_COLOURS = {
  ...Object.fromEntries(["check", "call", "bring-in"].map((move) => [move, "green"])),
  ...Object.fromEntries(["bet", "raise", "complete", "straddle"].map((move) => [move, "gold"])),
  high: "gold",
  low: "blue",
  "high + low": "gold blue",
};

/**
 * @typedef {object} SeatExtras
 * @property {object} vars
 * @property {Child} dealer
 * @property {number} [bounty]
 * @property {number} [chance] Their share of the pot, on average, while all in.
 * @property {{id: number, text: string}} [said]
 */

/**
 * A player's picture, cards and plate.
 * @param {TableState} table
 * @param {SeatRow} row
 * @param {SeatExtras & RowOptions} extras
 */
export function seatView(table, row, extras) {
  const { vars, dealer, winning, picker, bounty = 0, chance, said } = extras;
  const isOwn = row.seat === table.seat;
  const clock = row.seat === table.next && table.clock && runningPart(table.clock);
  const cards = cardsOf(table, row);
  const isAllIn = table.hand && row.in_hand && !row.stack;
  const classes = [
    isOwn && "own",
    row.seat === table.next && "to-act",
    !row.in_hand && table.lastHand && "out",
    row.shown.length > 0 && "shown",
    cards.length > 0 && "dealt-in",
    cards.some(Boolean) && "face-up",
    winnings(table, row.seat) > 0 && "winner",
  ];
  return h(
    "li.seat",
    { key: row.seat, vars, class: classes.filter(Boolean) },
    avatar(row.name),
    h(
      "div.plate",
      {},
      h(
        "span.name-line",
        {},
        h("span.name", { title: row.name }, playerName(row.name)),
        bounty > 0 &&
          h(
            "span.bounty",
            { title: "Bounty" },
            h("span.unseen", {}, "Bounty "),
            shortChips(bounty, 1e3),
          ),
      ),
      h(
        "span.stack",
        { class: isAllIn && "all-in" },
        isAllIn ? "All in" : amountAt(table, row.stack, row.npc || isOwn ? 1e5 : 1e6),
        row.npc && h("small", {}, " NPC"),
        isOwn &&
          table.pending_chips > 0 &&
          h(
            "small.pending",
            { title: "Added when this hand ends" },
            ` +${amountAt(table, table.pending_chips, 1e4)}`,
            h("span.unseen", {}, " when this hand ends"),
          ),
      ),
      row.bet > 0 && h("span.unseen", {}, `Bet ${chips(row.bet)}`),
      clock ? timer(clock) : chance === undefined ? remark(table, row) : chanceRemark(chance),
      clock && clockBar(clock),
      !isOwn && row.in_hand && !row.shown.length && drawCounts(table, row),
      dealer,
    ),
    cardRow(cards, {
      key: table.lastHand,
      winning,
      up: row.up,
      picker: isOwn ? picker : undefined,
    }),
    // The log has the same words, for a screen reader.
    said && h("p.bubble", { key: `said ${said.id}`, "aria-hidden": true }, h("bdi", {}, said.text)),
  );
}

/** @param {ReturnType<typeof runningPart>} clock */
function timer({ isBank, since, seconds }) {
  const left = () => Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000));
  return h(
    "span.remark.time",
    { role: "timer" },
    ticking(() => `${isBank ? "Bank " : ""}${left()}s`),
  );
}

/** @param {ReturnType<typeof runningPart>} clock CSS runs the bar down, with no redrawing. */
function clockBar({ isBank, since, seconds }) {
  const after = (/** @type {HTMLElement} */ bar, /** @type {boolean} */ isNew) =>
    isNew && (bar.style.animationDelay = `${since - performance.now()}ms`);
  return h("span.clock", { key: since, class: isBank && "bank", vars: { seconds }, after });
}

/** @param {number} chance Only a certainty is written as 0% or 100%. */
function chanceRemark(chance) {
  const isCertain = chance === 0 || chance === 1;
  const percent = isCertain ? 100 * chance : Math.max(1, Math.min(99, Math.round(100 * chance)));
  return h(
    "span.remark.chance",
    { class: chance >= 0.5 && "green" },
    h("span.unseen", {}, "Chance "),
    `${percent}%`,
  );
}

/**
 * What a player has won, or else whether they are away, or else what they last did.
 * @param {TableState} table
 * @param {SeatRow} row
 */
function remark(table, row) {
  const won = winnings(table, row.seat);
  if (won) {
    const halves = halvesWon(table, row.seat);
    const label = halves === "high + low" ? "both" : halves;
    const text = `${capitalized(label)} +${amountAt(table, won, label ? 1e3 : 1e5)}`.trim();
    return h("span.remark.won", { class: REMARK_COLOURS[halves] ?? "gold" }, text);
  }
  const absence = { disconnected: "offline", away: "away", leaving: "leaving", left: "left" };
  const text = /** @type {Record<string, string>} */ (absence)[row.state] ?? table.moves[row.seat];
  return text && h("span.remark", { class: REMARK_COLOURS[text] }, capitalized(text));
}

/**
 * How many cards a player took at each draw so far.
 * @param {TableState} table
 * @param {SeatRow} row
 */
function drawCounts(table, row) {
  const counts = table.draws.filter(({ seat }) => seat === row.seat).map(({ count }) => count);
  if (!counts.length) return null;
  const spoken = counts.map((count) => (count ? `drew ${count}` : "stood pat")).join(", then ");
  return h("span.draws", { role: "img", "aria-label": spoken }, `Drew ${counts.join("·")}`);
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 * @returns {(string | null)[]}
 */
function cardsOf(table, row) {
  if (row.shown.length) return row.shown;
  if (row.seat === table.seat) return table.cards;
  // All the hidden cards go first, so that stud's last does not cover an up card.
  return [...Array(row.in_hand ? table.cards_each - row.up.length : 0).fill(null), ...row.up];
}
