/** What a tournament offers the player now, and its bounties, are read from its standings here. */
/** @import {Game, Offer, Standing, Standings} from "../protocol.js" */
/** @import {Answer} from "./queries.js" */
/** @import {TableSession} from "./table-session.js" */
import { hasPassed } from "../lib/redraw.js";
import { room } from "./room.js";
import { runKey } from "./runs.js";

/** @typedef {Offer & {at: number, isRunning: boolean}} TimedOffer */

/** Events expire these answers sooner, for someone who is at a table. */
const FRESH_MS = 5000;
const BOUNTY_ROWS = 100;

/** @param {{state: string}} game */
export const isInPlay = ({ state }) => state === "running" || state === "paused";

/**
 * @param {Game} [game]
 * @returns {Answer<Standings>} It has no data unless the game is a tournament in play.
 */
export function liveStandings(game) {
  if (game?.kind !== "tournament" || !isInPlay(game)) return { at: 0 };
  const id = { game: game.id, run: game.run };
  const command = { cmd: "standings", ...id, limit: game.bounty ? BOUNTY_ROWS : 1 };
  return room.queries.get(`offers ${runKey(id)}`, command, FRESH_MS);
}

/**
 * The offers that are still open. Their seconds count from `at`, unless a pause has stopped them.
 * @param {Game} [game]
 * @returns {TimedOffer[]}
 */
export function offersIn(game) {
  const { data: page, at } = liveStandings(game);
  const isRunning = page?.state !== "paused";
  return (page?.offers ?? [])
    .filter(({ seconds }) => seconds === null || !isRunning || !hasPassed(at + 1000 * seconds))
    .map((offer) => ({ ...offer, at, isRunning }));
}

/**
 * The rebuy and the add-on, as far as they are open to someone who has a seat.
 * @param {TableSession} session
 * @param {Game} [game]
 */
export const purchasesIn = ({ own, result }, game) =>
  own && !result ? offersIn(game).filter(({ kind }) => kind !== "entry") : [];

/** @param {Game} [game] */
export const lateEntryIn = (game) =>
  game?.late_until ? offersIn(game).find(({ kind }) => kind === "entry") : undefined;

/**
 * The bounty on a player's head, or 0.
 * @param {Game | undefined} game
 * @param {string} name
 */
export function bountyOn(game, name) {
  const page = game?.bounty ? liveStandings(game).data : undefined;
  if (!game || !page) return 0;
  const isTheirs = (/** @type {Standing} */ row) => row.name === name;
  const listed = page.standings.find(isTheirs);
  if (listed || page.total <= BOUNTY_ROWS) return listed?.bounty ?? 0;
  const command = { cmd: "standings", game: game.id, run: game.run, search: name };
  /** @type {Answer<Standings>} */
  const found = room.queries.get(`bounty ${game.id}:${game.run} ${name}`, command, 3 * FRESH_MS);
  return found.data?.standings.find(isTheirs)?.bounty ?? 0;
}
