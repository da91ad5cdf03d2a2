/** @import {Child} from "../lib/dom.js" */
/** @import {SeatRow} from "../protocol.js" */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { chips, shortChips } from "../lib/format.js";
import { bestHand } from "../poker/rankings.js";
import { gatheredPots, seatAt } from "../state/table.js";
import { cardRow } from "./cards.js";
import { spotVars } from "./seating.js";
import { playerName } from "./widgets.js";

const POTS_SHOWN = 4;

/**
 * The oval, with the viewer's seat at the bottom.
 * @param {TableState} table
 * @param {Child} [overlay]
 */
export function felt(table, overlay) {
  const best = winningHands(table);
  const winning = new Set(best.flatMap((holding) => holding.cards));
  const places = Array.from({ length: table.size }, (_, place) => {
    const number = (((table.seat ?? 1) - 1 + place) % table.size) + 1;
    return { number, row: seatAt(table, number), vars: spotVars(place, table.size) };
  });
  const seats = places.map(({ number, row, vars }) => {
    const dealer =
      number === table.button && h("span.dealer", { role: "img", "aria-label": "Button" }, "D");
    if (row) return seat(table, row, { vars, dealer, winning });
    return h("li.seat.empty", { key: number, vars }, h("div.plate", {}, "Empty", dealer));
  });
  const bets = places.map(({ number, row, vars }) => {
    const won = winnings(table, number);
    if (won) return h("div.bet.won", { key: `won ${number}`, vars }, `+${shortChips(won, 1e5)}`);
    return row?.bet
      ? h("div.bet", { key: `${number} ${row.bet}`, vars }, shortChips(row.bet, 1e5))
      : null;
  });
  return h(
    "div.felt-frame",
    {},
    h(
      "div.felt",
      {},
      h("div.baize"),
      h("div.pots", {}, pots(table)),
      h(
        "div.board",
        { role: "group", "aria-label": "Board" },
        cardRow(table.board, { key: table.lastHand, winning }),
      ),
      h("p.caption", { class: best.length > 0 && "winner" }, best[0]?.name ?? ownHand(table)),
      h("ul.seats", { "aria-label": "Seats" }, seats),
      h("div.bets", { "aria-hidden": true }, bets.filter(Boolean)),
      overlay,
    ),
  );
}

/** @param {TableState} table Those that won the main pot at a showdown. */
function winningHands(table) {
  const winners = table.pots[0]?.won_with ? table.pots[0].winners : [];
  const shown = winners.map(({ seat }) => seatAt(table, seat)?.shown ?? []);
  return shown
    .filter((cards) => cards.length)
    .flatMap((cards) => bestHand(table.rules.ranking, cards, table.board) ?? []);
}

/** @param {TableState} table */
function ownHand(table) {
  const isLive = table.hand && table.cards.length && seatAt(table, table.seat)?.in_hand;
  return isLive ? bestHand(table.rules.ranking, table.cards, table.board)?.name : "";
}

/**
 * @param {TableState} table
 * @param {number} seat
 */
function winnings(table, seat) {
  const shares = table.pots.flatMap((pot) => pot.winners).filter((share) => share.seat === seat);
  return shares.reduce((sum, { amount }) => sum + amount, 0);
}

/** @param {TableState} table */
function pots(table) {
  const parts = table.hand ? gatheredPots(table) : table.pots.map((pot) => pot.amount);
  const total = table.hand ? table.pot : parts.reduce((sum, amount) => sum + amount, 0);
  const sides =
    parts
      .slice(1, POTS_SHOWN)
      .map((amount) => shortChips(amount, 1e4))
      .join(", ") + (parts.length > POTS_SHOWN ? "…" : "");
  return [
    total > 0 && h("span.pot", {}, "Pot ", h("b", {}, chips(total))),
    parts.length > 1 &&
      h("span.side-pots", {}, `Main ${shortChips(parts[0], 1e4)} · Side ${sides}`),
  ];
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 * @param {{vars: object, dealer: Child, winning: Set<string>}} extras
 */
function seat(table, row, { vars, dealer, winning }) {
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
      row.bet > 0 && h("span.unseen", {}, `Bet ${chips(row.bet)}`),
      remark &&
        h(
          "span.remark",
          { class: time ? "time" : table.moves[row.seat], role: time ? "timer" : null },
          remark,
        ),
      time &&
        h("span.clock", { class: time.isBank && "bank", vars: { left: time.share.toFixed(3) } }),
      dealer,
    ),
    cardRow(cardsOf(table, row), { key: table.lastHand, winning }),
  );
}

/** @param {NonNullable<TableState["clock"]>} clock */
export function timeLeft({ since, seconds, bank }) {
  const left = seconds - (performance.now() - since) / 1000;
  const isBank = left <= 0 && bank > 0;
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
  return table.moves[row.seat] ?? "";
}

/**
 * @param {TableState} table
 * @param {SeatRow} row
 * @returns {(string | null)[]}
 */
function cardsOf(table, row) {
  if (row.shown.length) return row.shown;
  if (row.seat === table.seat) return table.cards;
  return row.in_hand ? Array(table.variant === "plo" ? 4 : 2).fill(null) : [];
}
