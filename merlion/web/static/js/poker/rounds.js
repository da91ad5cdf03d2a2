/** What a variant's rounds deal, as its rules describe them. */
/** @import {Rules} from "../protocol.js" */

/**
 * Whether each card that a player has by the end of a round was dealt face up.
 * @param {Rules} rules
 */
export function facesUp({ rounds }, round = rounds.length - 1) {
  return rounds
    .slice(0, round + 1)
    .flatMap(({ down, up }) => Array.from({ length: down + up }, (_, index) => index >= down));
}

/** @param {Rules} rules */
export function boardSize({ rounds }, round = rounds.length - 1) {
  return rounds.slice(0, round + 1).reduce((sum, { board }) => sum + board, 0);
}

/** @param {Rules} rules */
export const isStud = (rules) => rules.forced_bets === "bring_in";
