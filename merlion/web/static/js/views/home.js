/** @import {Game, Info, Standings} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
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

/**
 * Say what closing the game would do to the chips in it.
 * @param {Game} game
 */
async function closingQuestion({ id, run, kind, max_players }) {
  if (kind === "cash")
    return "Close this table? Any hand in play is finished first, and then all stacks are returned.";
  /** @type {Standings} */
  const page = await room.send({ cmd: "standings", game: id, run, limit: max_players });
  const hasStarted = ["running", "paused"].includes(page.state);
  return hasStarted && page.standings.some(({ npc }) => npc)
    ? "Close this tournament? The hands in play are finished, and then the prize pool is shared " +
        "by chip count, computer players included. Entries are not refunded."
    : "Close this tournament? It is cancelled with no result, and all entries are refunded.";
}

/**
 * @param {Info} info
 * @param {Game} listed
 */
export function membersPanel({ game, members, host }, listed) {
  const state = local(`members ${game}`, {});
  const isHost = room.me?.hosting.includes(game);
  const remove = (/** @type {string} */ player) =>
    attempt(state, async () => {
      if (!confirmed(`Remove ${player}? They cannot come back.`)) return;
      await room.send({ cmd: "remove", game, player });
      await room.refresh();
    });
  async function close() {
    if (!confirmed(await closingQuestion(listed))) return;
    await room.send({ cmd: "close", game });
    // The host may have a hand of their own to finish.
    const session = room.tables.get({ game, run: listed.run });
    if (session?.table.hand) go("table", game, session.run);
    else go();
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
