/** At most one card lies over a table's felt. This chooses it, and has the buttons that open them. */
/** @import {Game, Info} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { timeLeft } from "../lib/ticking.js";
import { liveStandings, offersIn } from "../state/offers.js";
import { room } from "../state/room.js";
import { dealCard, proposalCard } from "./deal.js";
import { guestList } from "./guests.js";
import { invitation, waitingCard } from "./home.js";
import { hostControls } from "./host-controls.js";
import { OFFER_VERBS, offerCard } from "./offers.js";
import { outcome } from "./outcome.js";
import { rulesCard } from "./rules.js";
import { button, local } from "./widgets.js";

/** @param {TableSession} session `open` is the card that the player has asked for. */
const stateOf = (session) => local(`cards ${session.key}`, { open: "", urgent: "" });

/** @param {TableSession} session */
export function closeCard(session) {
  stateOf(session).open = "";
}

/**
 * @param {TableSession} session
 * @param {string} card
 * @param {import("../lib/dom.js").Child} label
 */
export function cardButton(session, card, label, props = {}) {
  const state = stateOf(session);
  const isOpen = state.open === card;
  const toggle = () => (state.open = isOpen ? "" : card);
  return button(label, toggle, { key: card, "aria-expanded": isOpen, ...props });
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
const purchasesIn = (session, listed) =>
  session.own && !session.result ? offersIn(listed).filter(({ kind }) => kind !== "entry") : [];

/**
 * The toolbar's buttons for the cards that have something to offer now.
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export function cardButtons(session, listed) {
  const purchases = purchasesIn(session, listed).filter((offer) => !offer.is_last_chance);
  return [
    listed && room.canDirect(listed.id) && cardButton(session, "host", "Host"),
    ...purchases.map(({ kind, seconds, at, isRunning }) =>
      cardButton(
        session,
        kind,
        h(
          "span",
          {},
          OFFER_VERBS[kind],
          seconds !== null && [" ", timeLeft(seconds, at, isRunning)],
        ),
      ),
    ),
    session.own && liveStandings(listed).data?.can_deal && cardButton(session, "deal", "Deal"),
  ];
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 * @param {Info} [info] A home game's.
 */
export function cardOver(session, listed, info) {
  const state = stateOf(session);
  const close = () => closeCard(session);
  const { data: page, at } = liveStandings(listed);
  const purchases = purchasesIn(session, listed);
  const lastChance = purchases.find((offer) => offer.is_last_chance);
  // The add-on has no clock until its break starts, and a hand may be in play until then.
  const addon = purchases.find(({ kind, seconds }) => kind === "addon" && seconds !== null);
  const deal = !session.result && page?.deal?.shares.length ? page.deal : null;
  // What has a clock takes the place of any other card when it comes, but only then.
  const urgent = lastChance ? "last chance" : addon ? "addon" : deal ? `deal ${deal.offer}` : "";
  if (urgent && urgent !== state.urgent) state.open = urgent;
  state.urgent = urgent;

  const offer = purchases.find(({ kind }) => kind === state.open);
  if (offer) return offerCard(session, offer, close);
  if (state.open === "rules") return rulesCard(session.table, close);
  if (state.open === "deal" && page?.can_deal) return proposalCard(session, close);
  if (state.open === "host" && info?.can_direct && listed) return hostCard(info, listed, close);
  close(); // What was open is no longer on offer, and must not come back unasked.
  if (lastChance) return offerCard(session, lastChance, close);
  if (deal) return dealCard(session, deal, at);
  const isHeld = listed && ["registering", "paused"].includes(listed.state) && !session.table.hand;
  return outcome(session, listed) ?? (isHeld && info && !page?.deal && waitingCard(info, listed));
}

/**
 * @param {Info} info
 * @param {Game} game
 * @param {() => void} close
 */
function hostCard(info, game, close) {
  return h(
    "section.table-card",
    { key: "host", "aria-label": "Host's controls", tabindex: 0 },
    h("div.row.spread", {}, h("h2", {}, "Host's controls"), button("Done", close)),
    hostControls(info, game),
    guestList(info, game),
    invitation(info),
  );
}
