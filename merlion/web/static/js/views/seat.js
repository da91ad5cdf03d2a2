/** @import {Child} from "../lib/dom.js" */
/** @import {SeatRow} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
/** @import {RowOptions} from "./cards.js" */
import { h } from "../lib/dom.js";
import { capitalized, chips, shortChips } from "../lib/format.js";
import { hasPassed } from "../lib/redraw.js";
import { partsWon, winnings } from "../state/showdown.js";
import { cardRow } from "./cards.js";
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
 * A player's plate and cards.
 * @param {TableState} table
 * @param {SeatRow} row
 * @param {{vars: object, dealer: Child, bounty?: number} & RowOptions} extras
 */
export function seatView(table, row, { vars, dealer, winning, picker, bounty = 0 }) {
  const isOwn = row.seat === table.seat;
  const isToAct = row.seat === table.next;
  const time = isToAct && table.clock && timeLeft(table.clock);
  const remark = time
    ? `${time.isBank ? "Bank " : ""}${Math.ceil(time.seconds)}s`
    : remarkOn(table, row);
  const classes = [
    isOwn && "own",
    isToAct && "to-act",
    !row.in_hand && table.lastHand && "out",
    row.shown.length > 0 && "shown",
    winnings(table, row.seat) > 0 && "winner",
  ];
  return h(
    "li.seat",
    { key: row.seat, vars, class: classes.filter(Boolean) },
    h(
      "div.plate",
      {},
      h("span.name", { title: row.name }, playerName(row.name)),
      h(
        "span.stack",
        {},
        table.hand && row.in_hand && !row.stack ? "All in" : shortChips(row.stack),
        row.npc && h("small", {}, " NPC"),
        isOwn &&
          table.pending_chips > 0 &&
          h(
            "small.pending",
            { title: "Added when this hand ends" },
            ` +${shortChips(table.pending_chips, 1e4)}`,
            h("span.unseen", {}, " when this hand ends"),
          ),
      ),
      bounty > 0 &&
        h(
          "span.bounty",
          { title: "Bounty" },
          h("span.unseen", {}, "Bounty "),
          shortChips(bounty, 1e3),
        ),
      row.bet > 0 && h("span.unseen", {}, `Bet ${chips(row.bet)}`),
      remark &&
        h(
          "span.remark",
          { class: time ? "time" : REMARK_COLOURS[remark], role: time ? "timer" : null },
          capitalized(remark),
        ),
      time &&
        h("span.clock", { class: time.isBank && "bank", vars: { left: time.share.toFixed(3) } }),
      !isOwn && row.in_hand && !row.shown.length && drawCounts(table, row),
      dealer,
    ),
    cardRow(cardsOf(table, row), {
      key: table.lastHand,
      winning,
      up: row.up,
      picker: isOwn ? picker : undefined,
    }),
  );
}

/** @param {NonNullable<TableState["clock"]>} clock */
export function timeLeft({ since, seconds, bank }) {
  const left = seconds - (performance.now() - since) / 1000;
  const isBank = left <= 0 && bank > 0;
  hasPassed(performance.now() + 250);
  const remaining = Math.max(0, isBank ? bank + left : left);
  return { isBank, seconds: remaining, share: remaining / ((isBank ? bank : seconds) || 1) };
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 */
function remarkOn(table, row) {
  if (row.state === "disconnected") return "offline";
  if (["away", "leaving", "left"].includes(row.state)) return row.state;
  return table.moves[row.seat] ?? partsWon(table, row.seat);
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
