/** @import {RunId} from "../protocol.js" */

/** @type {Map<string, {title: string, isHome: boolean}>} Each game that the room has described. */
const described = new Map();

/**
 * The key of all that the client keeps about one run of a game, since several runs can be in play
 * at once. The room also takes it as the name of the player's table in that run.
 * @param {RunId} id
 */
export const runKey = ({ game, run }) => `${game}:${run}`;

/**
 * Remember the titles in a reply, since events name a game only by its id.
 * @param {string} cmd
 * @param {any} reply
 */
export function noteTitles(cmd, reply) {
  const listsGames = ["subscribe", "homes", "club", "private"].includes(cmd);
  const rows = cmd === "info" ? reply.runs : listsGames ? reply.games : [];
  // A home game that is closing no longer has a host.
  for (const { id, game = id, title, host = reply.host ?? reply.club } of rows)
    described.set(game, { title, isHome: Boolean(host) || isHomeGame(game) });
}

/** @param {string} game */
export const titleOf = (game) => described.get(game)?.title || game;

/** @param {string} game */
export const isHomeGame = (game) => described.get(game)?.isHome ?? false;

/** @param {RunId} id Most home games have only one run, so their first has no number. */
export const runNumber = ({ game, run }) => (isHomeGame(game) && run === 1 ? "" : ` #${run}`);

/** @param {RunId} id A run's name as the player reads it. */
export const runName = (id) => titleOf(id.game) + runNumber(id);
