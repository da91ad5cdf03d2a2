/** @import {Game} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { chips, clockTime, count, gameTitle, localTime, parseChips } from "../lib/format.js";
import { go, href, route } from "../lib/router.js";
import { room } from "../state/room.js";
import { runKey } from "../state/runs.js";
import { houseOptions } from "./rules.js";
import { ensureSignedIn } from "./sign-in.js";
import { attempt, bound, button, local, problem } from "./widgets.js";

/** @param {Game} game */
export const isSingleTable = ({ kind }) => kind === "cash" || kind === "match";

/** @param {Game} game A row of the list, which is one run of a game. */
export const runOf = ({ id, run }) => ({ game: id, run });

/** @param {Game} game */
export function gameCard(game) {
  const { id, run, state } = game;
  const isLive = state === "running" && (!isSingleTable(game) || game.players > 1);
  return h(
    "li.game",
    { key: `${id}:${run}` },
    h(
      "div.row.spread",
      {},
      h(
        "h3",
        {},
        h(
          "a",
          { href: href("game", id, run) },
          id,
          !isSingleTable(game) && h("small", {}, ` #${run}`),
        ),
      ),
      h("span.badge", { class: isLive && "live" }, crowdOf(game)),
    ),
    h("p", {}, gameTitle(game)),
    h("p.muted", {}, termsOf(game)),
    h("p.when", {}, whenOf(game)),
    gameActions(game),
  );
}

/**
 * Join, and go to where the player will want to be.
 * @param {Game} game
 * @param {number} [buyIn]
 */
export async function enter(game, buyIn) {
  await ensureSignedIn();
  const id = runOf(game);
  const reply = room.hasJoined(id) ? {} : await room.tables.join(id, buyIn);
  const hasTable =
    isSingleTable(game) || (reply.state ?? game.state) !== "registering" || room.tables.get(id);
  // All tables shows the new one when it is dealt.
  if (route()[0] !== "tables") go(hasTable ? "table" : "game", id.game, id.run);
}

/** @param {Game} game */
export function gameActions(game) {
  const { id, run, kind } = game;
  const state = local(`game ${id}:${run}`, { buyIn: "" });
  const session = room.tables.get(runOf(game));
  const hasJoined = room.hasJoined(runOf(game));
  // A player can be in only one run of a game at a time.
  const otherRun = room.me?.runs.find((joined) => joined.game === id && joined.run !== run);
  const isUnderWay = isSingleTable(game) || ["running", "paused"].includes(game.state);
  const isOpen =
    isSingleTable(game) ||
    game.state === "registering" ||
    (kind === "fastfold" ? isUnderWay : game.late_until);
  const isIdleInLeague = hasJoined && kind === "fastfold" && isUnderWay && !session;
  const isWaiting = hasJoined && (!isUnderWay || isIdleInLeague);
  const comeBack = () => room.send({ cmd: "back", table: runKey(runOf(game)) });

  const join = () => enter(game, state.buyIn.trim() ? parseChips(state.buyIn) : undefined);
  const leave = () => room.send({ cmd: "leave", game: id, run }).then(() => room.refresh());
  const watch = async () => {
    await ensureSignedIn();
    await room.tables.watch(runOf(game));
    go("table", id, run);
  };
  return h(
    "form.actions",
    { onsubmit: attempt(state, join) },
    h(
      "div.row",
      {},
      !hasJoined &&
        kind === "cash" &&
        h("input.buy-in", {
          ...bound(state, "buyIn"),
          "aria-label": `Buy-in at ${id}`,
          placeholder: chips(game.buy_in[1]),
          inputmode: "decimal",
        }),
      !hasJoined &&
        !otherRun &&
        isOpen &&
        h("button.primary", {}, isSingleTable(game) || kind === "fastfold" ? "Join" : "Enter"),
      hasJoined &&
        isUnderWay &&
        session &&
        h("a.button.primary", { href: href("table", id, run) }, "Go to table"),
      isIdleInLeague && button("Deal me in", attempt(state, comeBack), { class: "primary" }),
      isWaiting && [h("span.entered", {}, "You are in"), button("Leave", attempt(state, leave))],
      !hasJoined && isUnderWay && button("Watch", attempt(state, watch)),
      otherRun && h("span.muted", {}, `You are in #${otherRun.run}`),
    ),
    problem(state.problem),
  );
}

/** @param {Game} game */
function crowdOf(game) {
  if (isSingleTable(game))
    return `${game.players}/${game.seats} seats${game.waiting ? ` +${game.waiting}` : ""}`;
  const isThinning = game.kind === "tournament" && ["running", "paused"].includes(game.state);
  return isThinning
    ? `${chips(game.players_left)} of ${chips(game.players)} left`
    : count(game.players, "player");
}

/** @param {Game} game */
export function termsOf(game) {
  /** @type {Record<string, () => string>} */
  const terms = {
    cash: () => `Buy-in ${game.buy_in.map(chips).join("–")}`,
    match: () => `Against ${game.bot} · free`,
    tournament: () =>
      `Entry ${game.entry ? chips(game.entry) : "free"} · ${chips(game.stack)} chips`,
    fastfold: () =>
      `${count(Math.max(1, Math.round(game.duration_seconds / 60)), "minute")} · free`,
  };
  const options = houseOptions(game.options).map(({ name }) => name.toLowerCase());
  return [terms[game.kind]?.(), ...options, game.registered_only && "accounts only"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Game} game */
export function whenOf(game) {
  const { state, start, starts_at, ends_at, late_until } = game;
  const countdown = (/** @type {string} */ moment) => clockTime(room.secondsUntil(moment));
  if (state === "paused") return "Paused";
  if (game.bot_connected === false) return `${game.bot} is offline`;
  if (state === "running" && ends_at)
    return `Ends at ${localTime(ends_at)}, in ${countdown(ends_at)}`;
  if (state === "running" && late_until) return `Late entry closes in ${countdown(late_until)}`;
  if (state === "running") return isSingleTable(game) ? "" : "Under way";
  if (state === "finished" || state === "cancelled") return `This one is ${state}`;
  if (starts_at)
    return `Starts ${start === "scheduled" ? `${localTime(starts_at)}, ` : ""}in ${countdown(starts_at)}`;
  if (start === "full") return `Starts when ${chips(game.max_players)} have entered`;
  return start === "on-demand" ? "Starts when you join" : "Waiting for the host to start";
}
