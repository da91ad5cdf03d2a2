/** Between a player's turns, a line says why nothing is asked of them, and offers the way back in. */
/** @import {Child, Props} from "../lib/dom.js" */
/** @import {Game} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { timeLeft } from "../lib/ticking.js";
import { lateEntryIn, liveStandings } from "../state/offers.js";
import { room } from "../state/room.js";
import { askForBuyIn } from "./buy-in.js";
import { canJoin, ownRequest } from "./game-card.js";
import { priced } from "./offers.js";
import { cardButton } from "./table-cards.js";
import { attempt, button, local } from "./widgets.js";

/**
 * @param {TableSession} session
 * @param {Game} [listed] After a reload, this is the only sign that the game has been closed.
 */
export const isEnding = (session, listed) => session.isEnding || listed?.state === "finished";

/** @param {TableSession} session */
export const isAway = ({ own, isSittingOut }) => own?.state === "away" || isSittingOut;

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export const isBroke = ({ own, table }, listed) =>
  Boolean(listed?.kind === "cash" && own && !own.stack && !(own.in_hand && table.hand));

/**
 * A button whose failure goes to a banner, since a line beside it would lie over the felt.
 * @param {TableSession} session
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Props} props
 */
export function toolButton(session, label, work, props) {
  const announcing = () =>
    Promise.resolve()
      .then(work)
      .catch(({ message }) => room.announce(message));
  return button(label, attempt(local(`tools ${session.key}`, {}), announcing), props);
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export function statusLine(session, listed) {
  return h(
    "div.status",
    { key: "status" },
    h("p", {}, statusOf(session, listed)),
    wayBack(session, listed),
  );
}

/**
 * The one button, if any, that someone who is not playing needs next.
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export function wayBack(session, listed) {
  const { own, result, isSingleTable } = session;
  const primary = (/** @type {Child} */ label, /** @type {() => unknown} */ work) =>
    toolButton(session, label, work, { class: "primary" });
  if (session.other?.table) return primary("My table", () => session.stopLooking());
  if (result) return isSingleTable && primary("Close", () => room.tables.leave(session));
  if (isEnding(session, listed)) return null;
  if (isSingleTable && own?.state === "leaving")
    return primary("Take a seat", () => room.tables.join(session));
  if (isBroke(session, listed))
    return !ownRequest(listed) && cardButton(session, "top up", "Buy more", { class: "primary" });
  if (own && isAway(session)) return primary("I'm back", () => session.setAway(false));
  if (!listed || room.hasJoined(session) || session.elimination || !canJoin(listed)) return null;
  const join = () => (listed.kind === "cash" ? askForBuyIn(listed) : room.tables.join(session));
  const entry = lateEntryIn(listed);
  if (!entry) return primary(isSingleTable ? "Take a seat" : "Enter", join);
  const verb = liveStandings(listed).data?.place ? "Re-enter" : "Enter";
  const clock = timeLeft(entry.seconds ?? 0, entry.at, entry.isRunning);
  return primary(h("span", {}, `${verb} ${priced(entry.price)} · `, clock), join);
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 * @returns {Child}
 */
function statusOf(session, listed) {
  const { table, own, result, level, isSingleTable, other } = session;
  if (other?.table)
    return `This is table ${other.address.split("/")[1]}. Your turn takes you back.`;
  if (result && isSingleTable && own) return "This game has closed. Your chips are cashed out.";
  if (result) return "This game is over.";
  if (isEnding(session, listed)) return "This is the last hand. The game then ends.";
  const request = ownRequest(listed);
  if (request)
    return `Waiting for the host to approve your ${request.kind === "seat" ? "seat" : "top-up"}.`;
  if (liveStandings(listed).data?.deal) return "A deal is proposed. Play waits for it.";
  if (level && level.break_seconds !== null && listed?.state !== "paused")
    return ["On a break. Play goes on in ", timeLeft(level.break_seconds, level.at), "."];
  if (!own && room.hasJoined(session))
    return isSingleTable ? "You are on the waiting list." : "You will have a seat shortly.";
  if (!own) return "You are watching.";
  if (own.state === "leaving") return "You leave when this hand ends.";
  if (isBroke(session, listed)) return "You are out of chips. Top up to play on.";
  if (isAway(session)) return "You are sitting out.";
  if (listed?.state === "paused") return "Play is paused.";
  const broke = !table.hand && table.seats.find((row) => !row.stack && row.state !== "left");
  if (broke && broke !== own && !broke.npc && listed?.rebuys_until)
    return `${broke.name} is out of chips, and may rebuy.`;
  if (listed?.bot_connected === false) return `Waiting for ${listed.bot} to connect.`;
  if (!table.hand && table.seats.filter((row) => !["away", "left"].includes(row.state)).length < 2)
    return "Waiting for an opponent.";
  if (table.sit_out_at_big_blind) return "You sit out at your next big blind.";
  return table.hand && !table.cards.length ? "You will be dealt in soon." : "";
}
