/** Look-ups that rebuild, from the room's records, the events that a lost connection dropped. */
/** @import {Command, Finish, GameEvents, Info, PastHand, RunId, Standings} from "../protocol.js" */
/** @typedef {(command: Command) => Promise<any>} Send */
import { runKey } from "./runs.js";

const TOP_STANDINGS = 10;
const MOST_ROWS = 100;

/**
 * Find how a tournament or a league ended for the player.
 * @param {Send} send
 * @param {RunId} id
 * @param {string} name
 * @returns {Promise<["game_finished" | "eliminated", object] | null>} Null if it has not.
 */
export async function missedResult(send, { game, run }, name) {
  /** @type {Standings | null} */
  const page = await send({ cmd: "standings", game, run, limit: TOP_STANDINGS }).catch(unlessGone);
  const address = { game, run, table: null };
  if (page && page.place === undefined) return null; // A cash game has no result.
  if (page && !["finished", "cancelled"].includes(page.state)) {
    const elimination = page.place && (await missedElimination(send, address, name));
    return elimination ? ["eliminated", elimination] : null;
  }
  // A game that has been closed has no standings, but the player's own results remain.
  /** @type {Finish[]} */
  const results = (await send({ cmd: "results", limit: MOST_ROWS })).results;
  const own = results.find((finish) => runKey(finish) === runKey(address));
  if (!page && !own) return null;
  const { state = "finished", standings = [] } = page ?? {};
  const { place = null, prize = 0, bounties = 0 } = own ?? {};
  return ["game_finished", { ...address, state, standings, place, prize, bounties }];
}

/**
 * @param {Send} send
 * @param {RunId} address
 * @param {string} name
 * @returns {Promise<GameEvents["eliminated"] | null>}
 */
async function missedElimination(send, address, name) {
  const { game, run } = address;
  /** @type {Standings} */
  const page = await send({ cmd: "standings", game, run, search: name, limit: MOST_ROWS });
  const own = page.standings.find((row) => row.name === name && !row.npc);
  if (!own?.place || own.stack !== 0) return null;
  if (page.offers?.some((offer) => offer.is_last_chance)) return null;
  /** @type {Info} */
  const { runs } = await send({ cmd: "info", game });
  const listed = runs.find((row) => row.run === run);
  const final = !(listed?.late_until || listed?.rebuys_until);
  return { ...address, name, place: own.place, final, prize: own.prize };
}

/**
 * Find a hand that the player was dealt into.
 * @param {Send} send
 * @param {string} hand
 * @returns {Promise<PastHand | undefined>} Undefined if it was never stored.
 */
export async function storedHand(send, hand) {
  return (await send({ cmd: "history", hand })).hands[0];
}

/** @param {{code?: string}} refusal */
function unlessGone(refusal) {
  if (!["not_found", "not_allowed"].includes(refusal.code ?? "")) throw refusal;
  return null;
}
