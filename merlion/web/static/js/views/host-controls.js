/** The host's controls over a whole game. The game's page and its table both show them. */
/** @import {Game, Info, Standings} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
import { isInPlay, liveStandings } from "../state/offers.js";
import { room } from "../state/room.js";
import { attempt, button, local, problem } from "./widgets.js";

const MINUTES_ADDED = [-1, 1, 5];

/**
 * Send one of the host's commands, and fetch what it has changed.
 * @param {string} game
 * @param {string} cmd
 */
export async function direct(game, cmd, fields = {}) {
  await room.send({ cmd, game, ...fields });
  await room.refresh();
}

/**
 * Start, Pause or Go on, or else why none of them would work.
 * @param {Game} game
 * @param {{problem?: string}} state
 */
export function playButton(game, state) {
  const { id, run, kind, state: stage, can_start } = game;
  if (kind === "tournament" && !isInPlay(game) && !can_start)
    return h("p.muted", {}, "You can start once enough players have entered.");
  if (liveStandings(game).data?.deal) return h("p.muted", {}, "Play waits for the deal.");
  const label = { running: "Pause", paused: "Go on" }[stage] ?? "Start the game";
  const work = () => direct(id, stage === "running" ? "pause" : "start", { run });
  return button(label, attempt(state, work), { class: stage !== "running" && "primary" });
}

/**
 * @param {Info} info
 * @param {Game} game
 * @param {{hasPlayButton?: boolean, isOnView?: boolean}} options If the page shows another run than
 *   `game`, only the controls over the whole game are offered.
 */
export function hostControls(info, game, { hasPlayButton = true, isOnView = true } = {}) {
  const { id, run, kind } = game;
  const state = local(`host controls ${id}`, {});
  const isTournament = kind === "tournament";
  async function cancel() {
    if (confirmed(`Cancel this tournament? ${await endingOf(game)} The code works for another.`))
      await direct(id, "cancel", { run });
  }
  async function close() {
    const what = isTournament ? "tournament" : "table";
    if (!confirmed(`Close this ${what}? ${await endingOf(game)}`)) return;
    await direct(id, "close");
    // The host may have a hand of their own to finish.
    go(room.tables.get({ game: id, run })?.table.hand ? "table" : "game", id, run);
  }
  return h(
    "div.stack-of",
    {},
    h(
      "div.row.wrap",
      {},
      hasPlayButton && isOnView && playButton(game, state),
      !(isTournament && isInPlay(game)) && h("a.button", { href: href("edit", id) }, "Edit"),
      isTournament &&
        isOnView &&
        isInPlay(game) &&
        button("Cancel", attempt(state, cancel), { class: "danger" }),
      button("Close the game", attempt(state, close), { class: "danger" }),
    ),
    isOnView && clockControls(info, game, state),
    problem(state.problem),
  );
}

/**
 * @param {Info} info
 * @param {Game} game
 * @param {{problem?: string}} state
 */
function clockControls({ settings, can_change_clock }, game, state) {
  const page = can_change_clock && liveStandings(game).data;
  if (!page) return null;
  const { level } = page;
  const addTime = (/** @type {number} */ minutes) =>
    button(
      `${minutes < 0 ? "−" : "+"}${Math.abs(minutes)} min`,
      attempt(state, () => direct(game.id, "addtime", { run: game.run, minutes })),
    );
  const moveTo = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(
      label,
      attempt(state, () => direct(game.id, "setlevel", { run: game.run, level: to })),
    );
  // The room lets the level only go up while NPCs play for bankroll chips.
  const mayGoDown = level > 1 && !(settings.npcs && settings.entry);
  return h(
    "div.stack-of",
    {},
    h("p.hint", {}, page.break_seconds === null ? `Level ${level}` : `Break, at level ${level}`),
    h("div.row.wrap", {}, MINUTES_ADDED.map(addTime)),
    h(
      "div.row.wrap",
      {},
      moveTo("Level up", level + 1),
      mayGoDown && moveTo("Level down", level - 1),
    ),
  );
}

/**
 * Say what ending the game now would do to the chips in it.
 * @param {Game} game
 */
async function endingOf(game) {
  const { id, run, kind, max_players } = game;
  if (kind === "cash")
    return "Any hand in play is finished first, and then all stacks are cashed out.";
  /** @type {Standings} */
  const page = await room.send({ cmd: "standings", game: id, run, limit: max_players });
  const hasStarted = ["running", "paused"].includes(page.state);
  // Hidden NPCs are not marked in the standings.
  const hasNpcs = page.standings.some(({ npc }) => npc) || room.info(id).data?.settings.npcs;
  if (hasStarted && hasNpcs)
    return (
      "The hands in play are finished, and then the prize pool is shared by chip count, " +
      "computer players included. Entries are not refunded."
    );
  return page.total || run === 1
    ? "It ends with no result, and all entries are refunded."
    : "The results of those already played stay in History.";
}
