/** What won a finished hand, worked out from its pots and the cards that were shown. */
/** @import {Pot, PotPart} from "../protocol.js" */
/** @import {TableState} from "./table.js" */
import { bestHand } from "../poker/rankings.js";
import { seatAt } from "./table.js";

/** @typedef {PotPart & {name: string, cards: string[]}} WinningPart */

/**
 * Each part of the main pot that was won at a showdown, with the cards that won it.
 * @param {TableState} table
 * @returns {WinningPart[]}
 */
export function winningParts(table) {
  const { rules, board, second_board, pots } = table;
  return pots
    .slice(0, 1)
    .flatMap(partsOf)
    .map((part) => {
      const ranking = part.half === "low" ? rules.low_ranking : rules.ranking;
      const holdings = part.winners.flatMap(({ seat }) => {
        const shown = seatAt(table, seat)?.shown ?? [];
        return bestHand(ranking, shown, part.board > 1 ? second_board : board) ?? [];
      });
      const cards = holdings.flatMap((holding) => holding.cards);
      return { ...part, name: holdings[0]?.name ?? part.won_with, cards };
    });
}

/**
 * @param {TableState} table
 * @param {number} seat
 */
export function winnings(table, seat) {
  const shares = table.pots.flatMap((pot) => pot.winners).filter((share) => share.seat === seat);
  return shares.reduce((sum, { amount }) => sum + amount, 0);
}

/**
 * Which halves or boards a seat won, such as "high + low", or "" if no pot was divided so.
 * @param {TableState} table
 * @param {number} seat
 */
export function partsWon(table, seat) {
  const parts = table.pots.flatMap(partsOf);
  const won = parts.filter(({ winners }) => winners.some((share) => share.seat === seat));
  if (parts.some(({ half }) => half === "low"))
    return ["high", "low"].filter((half) => won.some((part) => part.half === half)).join(" + ");
  const boards = new Set(won.map(({ board }) => board));
  if (!table.second_board.length || !boards.size) return "";
  return boards.size > 1 ? "both boards" : `board ${won[0].board}`;
}

/**
 * @param {Pot} pot
 * @returns {PotPart[]}
 */
function partsOf({ parts, won_with, ...pot }) {
  return parts.length || !won_with ? parts : [{ ...pot, won_with, half: "high", board: 1 }];
}
