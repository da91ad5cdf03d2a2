/** What the views look up about the player's clubs, and how they change one. */
/** @import {Club, ClubRow} from "../protocol.js" */
/** @import {Answer} from "./queries.js" */
import { room } from "./room.js";

/** A notice tells of a new role, request or game at once, so these need not be asked often. */
const CLUBS_MS = 20000;
export const CLUB_MS = 5000;

/** @returns {Answer<{clubs: ClubRow[]}>} Those that the player is in, or has asked to join. */
export const ownClubs = () =>
  room.me ? room.queries.get("clubs", { cmd: "clubs" }, CLUBS_MS) : { at: 0 };

/**
 * @param {string} club
 * @returns {Answer<Club>}
 */
export const clubInfo = (club, freshMs = CLUB_MS) =>
  room.queries.get(`club ${club}`, { cmd: "club", club }, freshMs);

/** @param {{role: string}} member */
export const isManager = ({ role }) => role === "owner" || role === "manager";

/** @param {{role: string}} member */
export const isMember = (member) => isManager(member) || member.role === "member";

/** @param {Club} club The number who wait for approval, which the room tells only to managers. */
export const requestsTo = ({ members }) => members.filter(({ role }) => role === "pending").length;

/**
 * Send a command about a club, and fetch what it has changed.
 * @param {{club: string}} club
 * @param {string} cmd
 */
export async function changeClub({ club }, cmd, fields = {}) {
  const reply = await room.send({ cmd, club, ...fields });
  await room.refresh();
  return reply;
}
