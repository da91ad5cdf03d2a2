/** @import {Game} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips, ordinal, signed } from "../lib/format.js";
import { href } from "../lib/router.js";
import { lateEntryIn } from "../state/offers.js";
import { room } from "../state/room.js";
import { isHomeGame } from "../state/runs.js";
import { canWatch, enter } from "./game-card.js";
import { countdown, priced } from "./offers.js";
import { attempt, button, local, playerName, problem } from "./widgets.js";

const PODIUM = 3;

/**
 * Over the felt: the player's exit with any offer to re-enter, or the final result.
 * @param {TableSession} session
 * @param {Game} [listed]
 */
export function outcome(session, listed) {
  const { game, run, elimination, result } = session;
  if (session.isSingleTable || !(result || elimination)) return null;
  const state = local(`outcome ${session.key}`, {});
  const { data: info, error } = room.info(game);
  // A listed game that has been closed has no page.
  const standings =
    (!error || isHomeGame(game)) && h("a.button", { href: href("game", game, run) }, "Standings");
  if (result) {
    const title =
      result.place === 1
        ? "You won!"
        : result.place
          ? `You finished ${ordinal(result.place)}`
          : "It is over";
    const hasEnteredAgain = room.me?.runs.some((joined) => joined.game === game);
    const next =
      !hasEnteredAgain &&
      info?.runs.find((row) => row.kind === "tournament" && row.state === "registering");
    const podium = result.standings.slice(0, PODIUM).filter((row) => row.place);
    return h(
      "div.outcome",
      { role: "status" },
      h("h2", {}, title),
      result.prize > 0 && h("p", {}, `Your prize is ${chips(result.prize)}.`),
      result.bounties > 0 && h("p", {}, `You won ${chips(result.bounties)} in bounties.`),
      h(
        "ol",
        {},
        podium.map(({ place, name, prize, score }) =>
          h(
            "li",
            {},
            h("span", {}, ordinal(place ?? 0)),
            playerName(name),
            h("b", {}, score === undefined ? prize > 0 && chips(prize) : signed(score)),
          ),
        ),
      ),
      h(
        "div.row",
        {},
        next &&
          button(
            `Play again for ${chips(next.entry)}`,
            attempt(state, () => enter(next).then(() => room.tables.close(session))),
          ),
        standings,
        button("Close", () => room.tables.close(session), { class: "primary" }),
      ),
      problem(state.problem),
    );
  }
  if (!elimination) return null;
  const { place, final, prize } = elimination;
  const offer = lateEntryIn(listed);
  const reEnter = async () => {
    await room.tables.join(session);
    session.elimination = null;
  };
  return h(
    "div.outcome.exit",
    { role: "status" },
    h("h2", {}, `You are out in ${ordinal(place)} place${final ? "" : " for now"}`),
    prize > 0 && h("p", {}, `You win ${chips(prize)} when it ends.`),
    offer && countdown(offer),
    h(
      "div.row",
      {},
      offer &&
        button(`Re-enter ${priced(offer.price)}`, attempt(state, reEnter), { class: "primary" }),
      !listed || canWatch(listed)
        ? button("Watch on", () => (session.elimination = null))
        : button("Close", () => room.tables.close(session)),
      standings,
    ),
    problem(state.problem),
  );
}
