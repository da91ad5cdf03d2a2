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
 * Which halves or boards a seat won, or "" if no pot was divided so. For example: "high + low",
 * "board 2", or "1: low · 2: all" where two boards have halves.
 * @param {TableState} table
 * @param {number} seat
 */
export function partsWon(table, seat) {
  const parts = table.pots.flatMap(partsOf);
  const won = parts.filter(({ winners }) => winners.some((share) => share.seat === seat));
  if (!table.second_board.length)
    return halvesOn(1, parts).includes("low") ? halvesOn(1, won).join(" + ") : "";
  const shares = [1, 2].flatMap((board) => {
    const halves = halvesOn(board, won);
    const share = halves.length === halvesOn(board, parts).length ? "all" : halves[0];
    return halves.length ? { board, share } : [];
  });
  if (shares.some(({ share }) => share !== "all"))
    return shares.map(({ board, share }) => `${board}: ${share}`).join(" · ");
  return shares.length > 1 ? "both boards" : shares.map(({ board }) => `board ${board}`).join();
}

/**
 * @param {number} board
 * @param {PotPart[]} parts
 */
function halvesOn(board, parts) {
  const halves = parts.filter((part) => part.board === board).map(({ half }) => half);
  return [...new Set(halves)].sort();
}

/**
 * @param {Pot} pot
 * @returns {PotPart[]}
 */
function partsOf({ parts, won_with, ...pot }) {
  return parts.length || !won_with ? parts : [{ ...pot, won_with, half: "high", board: 1 }];
}
