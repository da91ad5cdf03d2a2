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
 * Which halves a seat won: "high", "low" or "high + low". It is "" if no pot had a low, and for a
 * hand that was run twice, whose caption says who won what.
 * @param {TableState} table
 * @param {number} seat
 */
export function halvesWon({ pots, second_board }, seat) {
  const parts = pots.flatMap(partsOf);
  if (second_board.length || !parts.some(({ half }) => half === "low")) return "";
  const won = parts.filter(({ winners }) => winners.some((share) => share.seat === seat));
  return [...new Set(won.map(({ half }) => half))].sort().join(" + ");
}

/**
 * @param {Pot} pot
 * @returns {PotPart[]}
 */
function partsOf({ parts, won_with, ...pot }) {
  return parts.length || !won_with ? parts : [{ ...pot, won_with, half: "high", board: 1 }];
}
