/** A tournament's offers of a re-entry, a rebuy and the add-on, with their countdowns. */
/** @import {TimedOffer} from "../state/offers.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { timeLeft } from "../lib/ticking.js";
import { room } from "../state/room.js";
import { attempt, button, local, problem } from "./widgets.js";

/** @type {Record<string, string>} */
export const OFFER_VERBS = { rebuy: "Rebuy", addon: "Add on" };

/** @param {number} price */
export const priced = (price) => (price ? `for ${chips(price)}` : "free");

/** @param {{seconds: number | null, at: number, isRunning?: boolean}} offer */
export const countdown = ({ seconds, at, isRunning }) =>
  seconds !== null && h("p.when", { role: "timer" }, timeLeft(seconds, at, isRunning), " left");

/**
 * Over the felt: a rebuy or the add-on.
 * @param {TableSession} session
 * @param {TimedOffer} offer
 * @param {() => void} close
 */
export function offerCard(session, offer, close) {
  const { game, run } = session;
  const { kind, price, is_last_chance } = offer;
  const state = local(`offer ${session.key}`, {});
  async function buy() {
    session.handle("topup", await session.send({ cmd: kind === "rebuy" ? "topup" : "addon" }));
    close();
    await room.refresh();
  }
  const giveUp = () => room.send({ cmd: "leave", game, run }).then(() => room.refresh());
  const title = kind === "rebuy" ? "Rebuy" : "Add-on";
  return h(
    "section.outcome",
    { key: kind, class: is_last_chance && "exit", "aria-label": title },
    h("h2", { role: "alert" }, is_last_chance ? "You are out of chips" : title),
    h("p", {}, `${kind === "rebuy" ? "A rebuy" : "The add-on"} is ${chips(offer.chips)} chips.`),
    countdown(offer),
    h(
      "div.row",
      {},
      button(`${OFFER_VERBS[kind]} ${priced(price)}`, attempt(state, buy), { class: "primary" }),
      is_last_chance ? button("I'm out", attempt(state, giveUp)) : button("Not now", close),
    ),
    problem(state.problem),
  );
}
