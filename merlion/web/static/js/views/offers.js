/** A tournament's offers of a re-entry, a rebuy and the add-on, with their countdowns. */
/** @import {TimedOffer} from "../state/offers.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { timeLeft } from "../lib/ticking.js";
import { confirmed } from "../lib/typing.js";
import { room } from "../state/room.js";
import { tableCard, tablePrompt } from "./table-card.js";
import { attempt, button, local, problem } from "./widgets.js";

/** @type {Record<string, string>} */
export const OFFER_VERBS = { rebuy: "Rebuy", addon: "Add on" };

/** @param {number} price */
export const priced = (price) => (price ? `for ${chips(price)}` : "free");

/** @param {{seconds: number | null, at: number, isRunning?: boolean}} offer */
export const countdown = ({ seconds, at, isRunning }) =>
  seconds !== null &&
  h("span.when", { role: "timer" }, " ", timeLeft(seconds, at, isRunning), " left");

/**
 * @param {TableSession} session
 * @param {TimedOffer} offer
 * @param {() => void} [close]
 */
function partsOf(session, offer, close) {
  const { kind, price } = offer;
  const state = local(`offer ${session.key}`, {});
  async function buy() {
    session.handle("topup", await session.send({ cmd: kind === "rebuy" ? "topup" : "addon" }));
    close?.();
    await room.refresh();
  }
  const what = kind === "rebuy" ? "A rebuy" : "The add-on";
  return {
    state,
    name: kind === "rebuy" ? "Rebuy" : "Add-on",
    text: [`${what} is ${chips(offer.chips)} chips.`, countdown(offer)],
    buy: button(`${OFFER_VERBS[kind]} ${priced(price)}`, attempt(state, buy), { class: "primary" }),
  };
}

/**
 * A rebuy or the add-on that the player has asked to see.
 * @param {TableSession} session
 * @param {TimedOffer} offer
 * @param {() => void} close
 */
export function offerCard(session, offer, close) {
  const { state, name, text, buy } = partsOf(session, offer, close);
  return tableCard(name, close, h("p", {}, text), buy, problem(state.problem));
}

/**
 * The rebuy of someone who is out of chips, or the add-on at its break.
 * @param {TableSession} session
 * @param {TimedOffer} offer
 * @param {() => void} [decline] Without this, to decline is to leave the tournament.
 */
export function offerPrompt(session, offer, decline) {
  const { game, run } = session;
  const { state, name, text, buy } = partsOf(session, offer);
  const giveUp = () =>
    confirmed("Leave the tournament without a rebuy?") &&
    room.send({ cmd: "leave", game, run }).then(() => room.refresh());
  return tablePrompt(name, {
    title: offer.is_last_chance ? "You are out of chips" : name,
    text,
    buttons: [
      buy,
      decline ? button("Not now", decline) : button("I'm out", attempt(state, giveUp)),
    ],
    failure: state.problem,
  });
}
