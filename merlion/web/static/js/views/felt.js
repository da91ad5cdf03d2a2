/** @import {SeatRow} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
import { el } from "../dom.js";
import { chips } from "../format.js";
import { seatAt } from "../state/table.js";
import { cardRow } from "./cards.js";

/**
 * The oval, with the viewer's seat at the bottom.
 * @param {TableState} table
 */
export function felt(table) {
  const element = el("div", { className: "felt" }, middle(table));
  for (let seat = 1; seat <= table.size; seat++) {
    const row = seatAt(table, seat);
    const angle = (2 * Math.PI * (seat - (table.seat ?? 1))) / table.size;
    const place = row ? occupiedSeat(table, row) : el("div", { className: "seat empty" });
    if (seat === table.button) {
      const marker = el("span", { className: "dealer-button", title: "Button" }, "D");
      (place.querySelector(".plate") ?? place).append(marker);
    }
    const bets = row?.bet ? [el("div", { className: "bet" }, chips(row.bet))] : [];
    for (const part of [place, ...bets]) {
      part.style.setProperty("--x", (-Math.sin(angle)).toFixed(3));
      part.style.setProperty("--y", Math.cos(angle).toFixed(3));
      element.append(part);
    }
  }
  return element;
}

/** @param {TableState} table */
function middle(table) {
  const pot = table.hand ? `Pot ${chips(table.pot)}` : "";
  const winningHand = table.pots[0]?.won_with;
  const caption = pot || (winningHand ? `Won with ${winningHand}` : "");
  return el("div", { className: "middle" }, cardRow(table.board), el("p", {}, caption));
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 */
function occupiedSeat(table, row) {
  const shares = table.pots.flatMap((pot) => pot.winners).filter(({ seat }) => seat === row.seat);
  const won = shares.reduce((sum, { amount }) => sum + amount, 0);
  const remark = won ? `wins ${chips(won)}` : remarkOn(row);
  const element = el(
    "div",
    { className: "seat" },
    cardRow(cardsOf(table, row)),
    el(
      "div",
      { className: "plate" },
      el("bdi", { className: "name", title: row.name }, row.name),
      el("span", { className: "stack" }, chips(row.stack)),
      remark && el("small", {}, ` ${remark}`),
    ),
  );
  element.classList.toggle("own", row.seat === table.seat);
  element.classList.toggle("to-act", row.seat === table.next);
  element.classList.toggle("out", !row.in_hand);
  element.classList.toggle("winner", won > 0);
  return element;
}

/** @param {SeatRow} row */
function remarkOn(row) {
  if (row.state === "disconnected") return "offline";
  if (row.state === "away" || row.state === "leaving") return row.state;
  if (row.in_hand && !row.stack) return "all in";
  return row.npc ? "NPC" : "";
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 * @returns {(string | null)[]}
 */
function cardsOf(table, row) {
  if (row.shown.length) return row.shown;
  if (!row.in_hand) return [];
  return row.seat === table.seat ? table.cards : Array(table.variant === "plo" ? 4 : 2).fill(null);
}
