/** @import {Game, Info} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { playButton } from "./host-controls.js";
import { inviteLink } from "./sharing.js";
import { local, playerName, problem } from "./widgets.js";

/**
 * A home game's code and link.
 * @param {Info} info
 */
export const invitation = ({ game, club }) =>
  inviteLink(
    href("game", game),
    h("p", {}, "Code ", h("b.code", {}, game)),
    club
      ? h("p.hint", {}, "It opens only for the club's members.")
      : room.isByInvitation && h("p.hint", {}, "A newcomer needs an invitation to the room first."),
  );

/**
 * Over the felt of a home game that is not dealing: what it is waiting for.
 * @param {Info} info
 * @param {Game} game
 */
export function waitingCard(info, game) {
  const state = local(`waiting ${game.id}`, {});
  const isPaused = game.state === "paused";
  return h(
    "div.outcome.invitation",
    { key: "waiting" },
    h("h2", {}, isPaused ? "Paused" : "Invite your friends"),
    !isPaused && [
      invitation(info),
      h(
        "p.muted",
        {},
        "Here: ",
        info.connected.flatMap((name, index) => [index > 0 && ", ", playerName(name)]),
      ),
    ],
    info.can_direct
      ? playButton(game, state)
      : h(
          "p.muted",
          {},
          "Waiting for ",
          playerName(info.host ?? ""),
          isPaused ? " to go on." : " to start.",
        ),
    problem(state.problem),
  );
}
