/** A deal at a final table is proposed and answered here. */
/** @import {Child} from "../lib/dom.js" */
/** @import {Deal} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { room } from "../state/room.js";
import { countdown } from "./offers.js";
import { tableCard, tablePrompt } from "./table-card.js";
import { attempt, button, dataTable, local, playerName, problem } from "./widgets.js";

const METHODS = { icm: "by ICM", chips: "by chips" };

/**
 * @param {TableSession} session
 * @param {string} label
 * @param {{choice: string, offer?: number}} fields
 */
function dealButton(session, label, fields, props = {}) {
  const send = () => session.send({ cmd: "deal", ...fields }).then(() => room.refresh());
  return button(label, attempt(stateOf(session), send), props);
}

/** @param {TableSession} session */
const stateOf = (session) => local(`deal ${session.key}`, {});

/**
 * @param {TableSession} session
 * @param {() => void} close
 */
export function proposalCard(session, close) {
  return tableCard(
    "Propose a deal",
    close,
    h("p", {}, "Play stops after this hand, and everyone sees the figures. All must accept."),
    dealButton(session, "By ICM", { choice: "icm" }),
    h("p.hint", {}, "Each gets what their stack is worth, by their chance of each place."),
    dealButton(session, "By chips", { choice: "chips" }),
    h("p.hint", {}, "Each gets the smallest prize left, and a share of the rest by chips."),
    problem(stateOf(session).problem),
  );
}

/**
 * @param {Deal} deal One that has its figures.
 * @param {() => void} [close]
 */
export function dealCard({ shares }, close) {
  const rows = shares.map((share) => ({
    key: share.name,
    cells: [
      playerName(share.name),
      chips(share.stack),
      chips(share.prize),
      share.accepted ? h("span.gain", {}, "Yes") : "–",
    ],
    isOwn: share.name === room.me?.name,
  }));
  const headings = ["Player", ">Stack", ">Prize", ">Accepts"];
  return tableCard("The deal's figures", close, dataTable("Shares", headings, rows));
}

/**
 * @param {TableSession} session
 * @param {Deal} deal One that has its figures.
 * @param {number} at When it was fetched.
 * @param {Child} figuresButton
 */
export function dealPrompt(
  session,
  { offer, method, proposer, shares, seconds },
  at,
  figuresButton,
) {
  const own = shares.find(({ name }) => name === room.me?.name);
  const accept = () =>
    dealButton(session, "Accept", { choice: "accept", offer }, { class: "primary" });
  return tablePrompt("Deal", {
    title: [playerName(proposer), ` proposes a deal ${METHODS[method]}`],
    text: [own && `You would get ${chips(own.prize)}.`, countdown({ seconds, at })],
    buttons: [
      figuresButton,
      own && dealButton(session, "Decline", { choice: "decline", offer }),
      own && (own.accepted ? h("span.gain", {}, "You have accepted") : accept()),
    ],
    failure: stateOf(session).problem,
  });
}
