/** @import {Child} from "../lib/dom.js" */
/** @import {Game, Info} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { playButton } from "./host-controls.js";
import { inviteLink } from "./sharing.js";
import { tableCard, tablePrompt } from "./table-card.js";
import { local, playerName } from "./widgets.js";

const NAMES_SHOWN = 3;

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
 * @param {Info} info
 * @param {() => void} [close]
 */
export const invitationCard = (info, close) =>
  tableCard("Invite your friends", close, invitation(info));

/**
 * What a home game that is not dealing is waiting for.
 * @param {Info} info
 * @param {Game} game
 * @param {Child} otherButtons
 */
export function waitingPrompt(info, game, otherButtons) {
  const state = local(`waiting ${game.id}`, {});
  const isPaused = game.state === "paused";
  const others = info.connected.length - NAMES_SHOWN;
  const here = [
    "Here: ",
    ...info.connected
      .slice(0, NAMES_SHOWN)
      .flatMap((name, index) => [index > 0 && ", ", playerName(name)]),
    others > 0 && ` and ${others} more`,
  ];
  const host = [
    "Waiting for ",
    playerName(info.host ?? ""),
    isPaused ? " to go on." : " to start.",
  ];
  return tablePrompt("Waiting", {
    title: isPaused ? "Paused" : "Not started yet",
    text: info.can_direct ? !isPaused && here : host,
    buttons: [otherButtons, info.can_direct && playButton(game, state)],
    failure: state.problem,
  });
}
