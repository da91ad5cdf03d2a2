/** @import {Game, Info} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { room } from "../state/room.js";
import { attempt, button, local, panel, playerName, problem } from "./widgets.js";

/**
 * Start or Pause, for the host alone.
 * @param {Game} game
 * @param {{problem?: string}} state
 */
export function hostButton({ id, state: stage }, state) {
  if (!room.me?.hosting.includes(id)) return null;
  const label = { running: "Pause", paused: "Go on" }[stage] ?? "Start the game";
  const work = () =>
    room
      .send({ cmd: stage === "running" ? "pause" : "start", game: id })
      .then(() => room.refresh());
  return button(label, attempt(state, work), { class: stage !== "running" && "primary" });
}

/**
 * The code and the link, and what the game is waiting for.
 * @param {Info} info
 * @param {Game} game
 */
export function inviteCard(info, game) {
  const state = local(`invite ${game.id}`, { isCopied: false });
  const link = new URL(href("game", game.id), location.href).href;
  const isHost = room.me?.hosting.includes(game.id);
  async function copy(/** @type {{target: Element}} */ { target }) {
    // The clipboard is closed to a page on plain HTTP, as one on a home network often is.
    target.parentElement?.querySelector("input")?.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    state.isCopied = true;
  }
  return [
    h("h2", {}, game.state === "paused" ? "Paused" : "Invite your friends"),
    h("p", {}, "Code ", h("b.code", {}, game.id)),
    h(
      "div.row",
      {},
      h("input", { value: link, readonly: true, "aria-label": "Invite link" }),
      button(state.isCopied ? "Copied" : "Copy link", attempt(state, copy)),
    ),
    h(
      "p.muted",
      {},
      "Here: ",
      info.members.map((name, index) => [index > 0 && ", ", playerName(name)]),
    ),
    hostButton(game, state),
    !isHost &&
      game.state !== "running" &&
      h(
        "p.muted",
        {},
        "Waiting for ",
        playerName(info.host ?? ""),
        game.state === "paused" ? " to go on." : " to start.",
      ),
    problem(state.problem),
  ];
}

/** @param {Info} info */
export function membersPanel({ game, members, host }) {
  const state = local(`members ${game}`, {});
  const isHost = room.me?.hosting.includes(game);
  const remove = (/** @type {string} */ player) =>
    attempt(state, async () => {
      if (!confirm(`Remove ${player}? They cannot come back.`)) return;
      await room.send({ cmd: "remove", game, player });
      await room.refresh();
    });
  async function close() {
    if (!confirm("Close this game for everyone, and return all chips and entries?")) return;
    await room.send({ cmd: "close", game });
    go();
  }
  const rows = members.map((name) =>
    h(
      "li.row.spread",
      { key: name },
      playerName(name),
      name === host
        ? h("span.badge", {}, "Host")
        : isHost && button("Remove", remove(name), { "aria-label": `Remove ${name}` }),
    ),
  );
  return panel(
    "Guests",
    h("ul.members", {}, rows),
    isHost && button("Close the game", attempt(state, close), { class: "danger" }),
    problem(state.problem),
  );
}
