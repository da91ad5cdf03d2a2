/** @import {Child} from "../lib/dom.js" */
/** @import {WinningPart} from "../state/showdown.js" */
/** @import {TableState} from "../state/table.js" */
/** @import {DiscardPicker} from "./cards.js" */
import { h } from "../lib/dom.js";
import { capitalized, chips, shortChips } from "../lib/format.js";
import { handNames } from "../poker/rankings.js";
import { boardSize, isStud } from "../poker/rounds.js";
import { winningParts, winnings } from "../state/showdown.js";
import { gatheredPots, seatAt } from "../state/table.js";
import { cardRow } from "./cards.js";
import { seatView } from "./seat.js";
import { spotVars } from "./seating.js";

const POTS_SHOWN = 4;

/**
 * The oval, with the viewer's seat at the bottom.
 * @param {TableState} table
 * @param {Child} [overlay]
 * @param {DiscardPicker} [picker]
 * @param {(name: string) => number} [bountyOn]
 */
export function felt(table, overlay, picker, bountyOn) {
  const winning = winningParts(table);
  const button = isStud(table.rules) ? null : table.button;
  const places = Array.from({ length: table.size }, (_, place) => {
    const number = (((table.seat ?? 1) - 1 + place) % table.size) + 1;
    return {
      number,
      row: seatAt(table, number),
      vars: spotVars(place, table.size, isStud(table.rules)),
    };
  });
  const seats = places.map(({ number, row, vars }) => {
    const dealer =
      number === button && h("span.dealer", { role: "img", "aria-label": "Button" }, "D");
    if (row)
      return seatView(table, row, { vars, dealer, winning, picker, bounty: bountyOn?.(row.name) });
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
      { class: [isStud(table.rules) && "stud", table.second_board.length > 0 && "two-boards"] },
      h("div.baize"),
      h("div.pots", {}, pots(table)),
      h("div.board", {}, table.board.length ? boards(table, winning) : headline(table)),
      h(
        "p.caption",
        { class: winning.length > 0 && "winner" },
        (winning.length ? resultLines(table, winning) : ownHand(table)).map((line) =>
          h("span", {}, line),
        ),
      ),
      h("ul.seats", { "aria-label": "Seats" }, seats),
      h("div.bets", { "aria-hidden": true }, bets.filter(Boolean)),
      overlay,
    ),
  );
}

/**
 * In place of a board, this names a mix's game, and a round that no board would tell.
 * @param {TableState} table
 */
function headline({ hand, mix, rules, round, isNewVariant, bomb_pot }) {
  const roundName = !boardSize(rules) && rules.rounds.length > 1 && rules.rounds[round].name;
  const news = isNewVariant && !round ? "new game" : bomb_pot && "bomb pot";
  const lines = [mix.length > 0 && rules.title, news || roundName];
  return (
    hand &&
    h(
      "p.headline",
      { class: news && "announced" },
      lines.map((line) => line && h("span", {}, capitalized(line))),
    )
  );
}

/**
 * @param {TableState} table
 * @param {WinningPart[]} winning
 */
function boards({ board, second_board, lastHand }, winning) {
  const rows = [board, second_board].filter((cards) => cards.length);
  return rows.map((cards, index) =>
    h(
      "div",
      { role: "group", "aria-label": rows.length > 1 ? `Board ${index + 1}` : "Board" },
      cardRow(cards, {
        key: lastHand,
        winning: winning.filter((part) => part.board === index + 1),
      }),
    ),
  );
}

/**
 * What won the main pot. With two boards, the server's shorter names leave room for both halves.
 * @param {TableState} table
 * @param {WinningPart[]} winning
 */
function resultLines({ rules, second_board }, winning) {
  if (!second_board.length) {
    const names = winning.map(({ name }) => capitalized(name));
    return rules.low_ranking && names.length < 2 ? [...names, "No low"] : names;
  }
  return [1, 2].map((board) => {
    const names = winning.filter((part) => part.board === board).map((part) => part.won_with);
    return `${board}: ${names.join(", ")}`;
  });
}

/** @param {TableState} table */
function ownHand(table) {
  const { hand, rules, cards, board, second_board } = table;
  if (!hand || !seatAt(table, table.seat)?.in_hand) return [];
  return handNames(rules, cards, second_board.length ? second_board : board);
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
    total > 0 && h("span.pot", {}, table.bomb_pot ? "Bomb pot " : "Pot ", h("b", {}, chips(total))),
    parts.length > 1 &&
      h("span.side-pots", {}, `Main ${shortChips(parts[0], 1e4)} · Side ${sides}`),
  ];
}
