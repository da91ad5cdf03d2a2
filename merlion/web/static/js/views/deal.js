/** The card over a final table in which a deal is proposed, and answered. */
/** @import {Deal} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { room } from "../state/room.js";
import { countdown } from "./offers.js";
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
  return h(
    "section.table-card",
    { key: "proposal", "aria-label": "Propose a deal", tabindex: 0 },
    h("div.row.spread", {}, h("h2", {}, "Propose a deal"), button("Close", close)),
    h("p", {}, "Play stops after this hand, and everyone sees the figures. All must accept."),
    dealButton(session, "By ICM", { choice: "icm" }),
    h("p.hint", {}, "Each gets what their stack is worth, by their chance of each place."),
    dealButton(session, "By chips", { choice: "chips" }),
    h("p.hint", {}, "Each gets the smallest prize left, and a share of the rest by chips."),
    problem(stateOf(session).problem),
  );
}

/**
 * @param {TableSession} session
 * @param {Deal} deal One that has its figures.
 * @param {number} at When it was fetched.
 */
export function dealCard(session, { offer, method, proposer, shares, seconds }, at) {
  const own = shares.find(({ name }) => name === room.me?.name);
  const rows = shares.map((share) => ({
    key: share.name,
    cells: [
      playerName(share.name),
      chips(share.stack),
      chips(share.prize),
      share.accepted ? h("span.gain", {}, "Yes") : "–",
    ],
    isOwn: share === own,
  }));
  return h(
    "section.table-card",
    { key: "deal", "aria-label": "Deal", tabindex: 0 },
    h("h2", { role: "alert" }, playerName(proposer), ` proposes a deal ${METHODS[method]}`),
    dataTable("Shares", ["Player", ">Stack", ">Prize", ">Accepts"], rows),
    h(
      "div.row.spread.pinned",
      {},
      countdown({ seconds, at }),
      own &&
        h(
          "div.row",
          {},
          dealButton(session, "Decline", { choice: "decline", offer }),
          !own.accepted &&
            dealButton(session, "Accept", { choice: "accept", offer }, { class: "primary" }),
        ),
    ),
    problem(stateOf(session).problem),
  );
}
