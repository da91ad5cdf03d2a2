/** @import {Sitting} from "../state/sitting.js" */
import { h } from "../lib/dom.js";
import { chips, ordinal, signed } from "../lib/format.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { enter } from "./game-card.js";
import { attempt, button, local, playerName, problem } from "./widgets.js";

const PODIUM = 3;

/**
 * Over the felt: the player's exit with any offer to re-enter, or the final result.
 * @param {Sitting} sitting
 */
export function outcome(sitting) {
  const { game, table, elimination, result } = sitting;
  const state = local(`outcome ${game}`, {});
  const standings = h("a.button", { href: href("game", game, table.run) }, "Standings");
  if (result) {
    const title =
      result.place === 1
        ? "You won!"
        : result.place
          ? `You finished ${ordinal(result.place)}`
          : "It is over";
    const next = room
      .info(game)
      .data?.runs.find((row) => row.kind === "tournament" && row.state === "registering");
    const podium = result.standings.slice(0, PODIUM).filter((row) => row.place);
    return h(
      "div.outcome",
      { role: "status" },
      h("h2", {}, title),
      result.prize > 0 && h("p", {}, `Your prize is ${chips(result.prize)}.`),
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
            attempt(state, () => enter(next)),
          ),
        standings,
        button("Close", () => room.floor.close(game), { class: "primary" }),
      ),
      problem(state.problem),
    );
  }
  if (!elimination) return null;
  const { place, final, prize, can_re_enter } = elimination;
  const listed = room.info(game).data?.runs.find(({ run }) => run === table.run);
  const reEnter = async () => {
    await room.floor.join(game, { run: table.run });
    sitting.elimination = null;
  };
  return h(
    "div.outcome.exit",
    { role: "status" },
    h("h2", {}, `You are out in ${ordinal(place)} place${final ? "" : " for now"}`),
    prize > 0 && h("p", {}, `You win ${chips(prize)} when it ends.`),
    h(
      "div.row",
      {},
      can_re_enter &&
        listed?.late_until &&
        button(`Re-enter for ${chips(listed.entry)}`, attempt(state, reEnter), {
          class: "primary",
        }),
      button("Watch on", () => (sitting.elimination = null)),
      standings,
    ),
    problem(state.problem),
  );
}
