/** The words under the board name the viewer's hand, and at the end who won and with what. */
/** @import {Share} from "../protocol.js" */
/** @import {WinningPart} from "../state/showdown.js" */
/** @import {TableState} from "../state/table.js" */
import { h } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { handNames } from "../poker/rankings.js";
import { winnings } from "../state/showdown.js";
import { seatAt } from "../state/table.js";
import { amountAt } from "./chips.js";
import { playerName } from "./widgets.js";

/**
 * @param {TableState} table
 * @param {WinningPart[]} winning
 */
export function caption(table, winning) {
  const hasResult = Boolean(table.pots[0]?.winners.length);
  const lines = hasResult ? resultLines(table, winning) : ownHand(table);
  return h(
    "p.caption",
    { key: `caption ${hasResult}`, class: hasResult && "winner" },
    lines.map((line) => h("span", {}, line)),
  );
}

/** @param {string} name Such as "Full house" for "Full house, kings over twos". */
const briefly = (name) => name.split(",")[0];

/** @param {TableState} table */
function ownHand(table) {
  const { hand, rules, cards, board, second_board } = table;
  if (!hand || !seatAt(table, table.seat)?.in_hand) return [];
  const names = handNames(rules, cards, second_board.length ? second_board : board);
  return names.length > 1 ? [names.map(briefly).join(" · ")] : names;
}

/**
 * Who won the main pot. Each seat shows all that it won, with any side pots.
 * @param {TableState} table
 * @param {WinningPart[]} winning
 */
function resultLines(table, winning) {
  const { rules, second_board, pots } = table;
  if (second_board.length && winning.length)
    return [1, 2].map((board) => {
      const parts = winning.filter((part) => part.board === board);
      const halves = parts.flatMap((part, index) => [
        index > 0 && " · ",
        ...namesOf(table, part.winners),
        `, ${part.half === "low" ? "low" : part.won_with}`,
      ]);
      return [`${board}: `, ...halves];
    });
  if (winning.length > 1)
    return winning.map(({ half, winners, name }) => [
      `${capitalized(half)}: `,
      ...namesOf(table, winners),
      ` · ${name}`,
    ]);
  const { winners } = pots[0];
  const verb =
    winners.length > 1
      ? " split the pot"
      : ` wins ${amountAt(table, winnings(table, winners[0].seat), 1e6)}`;
  const hand = winning.map(({ name }) => capitalized(name) + (rules.low_ranking ? ", no low" : ""));
  return [[...namesOf(table, winners), verb], ...hand];
}

/**
 * @param {TableState} table
 * @param {Share[]} winners
 */
function namesOf(table, winners) {
  const names = winners.flatMap(({ seat }) => seatAt(table, seat)?.name ?? []);
  const mostNames = table.second_board.length ? 1 : 2;
  if (names.length > mostNames) return [`${names.length} players`];
  return names.flatMap((name, index) => [index > 0 && " and ", playerName(name)]);
}
