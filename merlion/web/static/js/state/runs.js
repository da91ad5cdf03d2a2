/** @import {RunId} from "../protocol.js" */

/**
 * The key of all that the client keeps about one run of a game, since several runs can be in play
 * at once. The room also takes it as the name of the player's table in that run.
 * @param {RunId} id
 */
export const runKey = ({ game, run }) => `${game}:${run}`;

/** @param {RunId} id A run's name as the player reads it. */
export const runName = ({ game, run }) => `${game} #${run}`;
