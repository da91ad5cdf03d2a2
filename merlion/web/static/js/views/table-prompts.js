/** This chooses the prompt, if any, that takes the place of a table's betting controls. */
/** @import {Game, Info} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { liveStandings, purchasesIn } from "../state/offers.js";
import { dealPrompt } from "./deal.js";
import { waitingPrompt } from "./home.js";
import { offerPrompt } from "./offers.js";
import { outcome } from "./outcome.js";
import { cardButton } from "./table-cards.js";
import { wayBack } from "./table-status.js";
import { local } from "./widgets.js";

/**
 * @param {TableSession} session
 * @param {Game | undefined} listed
 * @param {Info | undefined} info A home game's.
 * @param {boolean} hasColumn If so, the card that goes with a prompt is already on view.
 */
export function promptFor(session, listed, info, hasColumn) {
  const { table, own, result } = session;
  if (!result && table.hand && own?.in_hand) return null;
  const state = local(`prompts ${session.key}`, { hasDeclinedAddon: false });
  const { data: page, at } = liveStandings(listed);
  const purchases = purchasesIn(session, listed);
  const lastChance = purchases.find((offer) => offer.is_last_chance);
  // The add-on has no clock until its break starts.
  const addon = purchases.find(({ kind, seconds }) => kind === "addon" && seconds !== null);
  const opener = (/** @type {string} */ card, /** @type {string} */ label) =>
    !hasColumn && cardButton(session, card, label);
  if (lastChance) return offerPrompt(session, lastChance);
  if (addon && !state.hasDeclinedAddon)
    return offerPrompt(session, addon, () => (state.hasDeclinedAddon = true));
  if (!result && page?.deal?.shares.length)
    return dealPrompt(session, page.deal, at, opener("shares", "Figures"));
  const isHeld = listed && ["registering", "paused"].includes(listed.state) && !table.hand;
  const mayStart = isHeld && info && !page?.deal && (own || info.can_direct);
  return (
    outcome(session, listed) ??
    (mayStart &&
      waitingPrompt(info, listed, [
        wayBack(session, listed),
        listed.state === "registering" && opener("invite", "Invite"),
      ]))
  );
}
