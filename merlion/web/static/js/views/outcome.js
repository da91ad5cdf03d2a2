/** @import {Game} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips, ordinal } from "../lib/format.js";
import { href } from "../lib/router.js";
import { lateEntryIn } from "../state/offers.js";
import { room } from "../state/room.js";
import { isHomeGame } from "../state/runs.js";
import { canWatch, enter } from "./game-card.js";
import { countdown, priced } from "./offers.js";
import { tablePrompt } from "./table-card.js";
import { attempt, button, local, playerName } from "./widgets.js";

/**
 * The prompt with the player's exit and any offer to re-enter, or with the final result.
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
    const [winner] = result.standings;
    const lines = [
      result.prize > 0 && `Your prize is ${chips(result.prize)}. `,
      result.bounties > 0 && `You won ${chips(result.bounties)} in bounties. `,
      ...(result.place !== 1 && winner?.place ? [playerName(winner.name), " won."] : []),
    ];
    const playAgain = (/** @type {Game} */ again) =>
      button(
        `Play again for ${chips(again.entry)}`,
        attempt(state, () => enter(again).then(() => room.tables.close(session))),
      );
    return tablePrompt("Result", {
      title,
      text: lines,
      buttons: [
        next && playAgain(next),
        standings,
        button("Close", () => room.tables.close(session), { class: "primary" }),
      ],
      failure: state.problem,
    });
  }
  if (!elimination) return null;
  const { place, final, prize } = elimination;
  const offer = lateEntryIn(listed);
  const reEnter = async () => {
    await room.tables.join(session);
    session.elimination = null;
  };
  return tablePrompt("Elimination", {
    title: `You are out in ${ordinal(place)} place${final ? "" : " for now"}`,
    text: [prize > 0 && `You win ${chips(prize)} when it ends.`, offer && countdown(offer)],
    buttons: [
      offer &&
        button(`Re-enter ${priced(offer.price)}`, attempt(state, reEnter), { class: "primary" }),
      !listed || canWatch(listed)
        ? button("Watch on", () => (session.elimination = null))
        : button("Close", () => room.tables.close(session)),
      standings,
    ],
    failure: state.problem,
  });
}
