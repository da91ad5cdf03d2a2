/** @import {Game, Info} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { playButton } from "./host-controls.js";
import { attempt, button, local, playerName, problem } from "./widgets.js";

/**
 * A home game's code and link.
 * @param {string} game
 */
export function invitation(game) {
  const state = local(`invite ${game}`, { isCopied: false });
  const link = new URL(href("game", game), location.href).href;
  async function copy(/** @type {{target: Element}} */ { target }) {
    // The clipboard is closed to a page on plain HTTP, as one on a home network often is.
    target.parentElement?.querySelector("input")?.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    state.isCopied = true;
  }
  return h(
    "div.stack-of",
    {},
    h("p", {}, "Code ", h("b.code", {}, game)),
    h(
      "div.row",
      {},
      h("input", { value: link, readonly: true, "aria-label": "Invite link" }),
      button(state.isCopied ? "Copied" : "Copy link", attempt(state, copy)),
    ),
    problem(state.problem),
  );
}

/**
 * Over the felt of a home game that is not dealing: what it is waiting for.
 * @param {Info} info
 * @param {Game} game
 */
export function waitingCard(info, game) {
  const state = local(`waiting ${game.id}`, {});
  const isPaused = game.state === "paused";
  return h(
    "div.outcome",
    { key: "waiting" },
    h("h2", {}, isPaused ? "Paused" : "Invite your friends"),
    !isPaused && [
      invitation(game.id),
      h(
        "p.muted",
        {},
        "Here: ",
        info.connected.flatMap((name, index) => [index > 0 && ", ", playerName(name)]),
      ),
    ],
    room.isHosting(game.id)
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
