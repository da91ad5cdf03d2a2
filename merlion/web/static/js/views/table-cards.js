/**
 * At most one card is open at a table. It is beside the felt where there is room. Otherwise it lies
 * over the felt, and so opens only when the player asks for it.
 */
/** @import {Child, Props} from "../lib/dom.js" */
/** @import {Game, Info} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { timeLeft } from "../lib/ticking.js";
import { liveStandings, purchasesIn } from "../state/offers.js";
import { dealCard, proposalCard } from "./deal.js";
import { guestList } from "./guests.js";
import { invitation, invitationCard } from "./home.js";
import { hostControls } from "./host-controls.js";
import { lastHandCard } from "./last-hand.js";
import { OFFER_VERBS, offerCard } from "./offers.js";
import { otherTablesCard } from "./other-tables.js";
import { rulesCard } from "./rules.js";
import { tableCard } from "./table-card.js";
import { topUpCard } from "./top-up.js";
import { button, local } from "./widgets.js";

/** @param {TableSession} session `open` is the card that the player has asked for. */
const stateOf = (session) => local(`cards ${session.key}`, { open: "", turn: 0 });

/** @param {TableSession} session */
export function closeCard(session) {
  stateOf(session).open = "";
}

/**
 * @param {TableSession} session
 * @param {string} card
 */
export const isCardOpen = (session, card) => stateOf(session).open === card;

/**
 * @param {TableSession} session
 * @param {string} card
 * @param {Child} label
 * @param {Props} props
 */
export function cardButton(session, card, label, props = {}) {
  const isOpen = isCardOpen(session, card);
  const toggle = () => (stateOf(session).open = isOpen ? "" : card);
  return button(label, toggle, { key: card, "aria-expanded": isOpen, ...props });
}

/**
 * The buttons for what a tournament offers now.
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export function offerButtons(session, listed) {
  const purchases = purchasesIn(session, listed).filter((offer) => !offer.is_last_chance);
  return [
    ...purchases.map(({ kind, seconds, at, isRunning }) => {
      const clock = seconds !== null && h("span.minor", {}, " ", timeLeft(seconds, at, isRunning));
      return cardButton(session, kind, h("span", {}, OFFER_VERBS[kind], clock));
    }),
    session.own && liveStandings(listed).data?.can_deal && cardButton(session, "deal", "Deal"),
  ];
}

/**
 * @param {TableSession} session
 * @param {Game | undefined} listed
 * @param {Info | undefined} info A home game's.
 * @param {boolean} hasColumn
 */
export function openCard(session, listed, info, hasColumn) {
  const state = stateOf(session);
  const close = () => closeCard(session);
  const { table, log } = session;
  // A turn uncovers the felt, unless that would take away what the player is typing into.
  const isNewTurn = table.turn && table.turn.turn !== state.turn;
  if (isNewTurn && !hasColumn && ["last hand", "rules", "tables"].includes(state.open)) close();
  state.turn = table.turn?.turn ?? 0;

  const page = session.result ? undefined : liveStandings(listed).data;
  const deal = page?.deal?.shares.length ? page.deal : null;
  const offer = purchasesIn(session, listed).find(({ kind }) => kind === state.open);
  const isInviting = info && listed?.state === "registering";
  /** @type {Record<string, () => Child>} */
  const cards = {
    rules: () => rulesCard(table, close),
    "last hand": () => log.lastHand && lastHandCard(log, log.lastHand, close),
    "top up": () => session.own && !session.result && topUpCard(session, close),
    tables: () => page && otherTablesCard(session, close),
    deal: () => page?.can_deal && proposalCard(session, close),
    shares: () => deal && dealCard(deal, close),
    invite: () => isInviting && invitationCard(info, close),
    host: () => info?.can_direct && listed && hostCard(info, listed, close),
  };
  if (state.open === "chat" && !hasColumn) return null;
  const card = offer ? offerCard(session, offer, close) : cards[state.open]?.();
  if (card) return card;
  close(); // What was open is no longer on offer, and must not come back unasked.
  return hasColumn && (deal ? dealCard(deal) : isInviting && invitationCard(info));
}

/**
 * @param {Info} info
 * @param {Game} game
 * @param {() => void} close
 */
const hostCard = (info, game, close) =>
  tableCard(
    "Host's controls",
    close,
    hostControls(info, game),
    guestList(info, game),
    invitation(info),
  );
