/** @import {Game} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { chips, clockTime, count, gameTitle, localTime, parseChips } from "../lib/format.js";
import { go, href } from "../lib/router.js";
import { room } from "../state/room.js";
import { ensureSignedIn } from "./sign-in.js";
import { attempt, bound, button, local, problem } from "./widgets.js";

/** @param {Game} game */
export const isRing = ({ kind }) => kind === "cash" || kind === "match";

/** @param {Game} game */
export function gameCard(game) {
  const { id, run, state } = game;
  const isLive = state === "running" && (!isRing(game) || game.players > 1);
  return h(
    "li.game",
    { key: `${id}:${run}` },
    h(
      "div.row.spread",
      {},
      h(
        "h3",
        {},
        h("a", { href: href("game", id, run) }, id, !isRing(game) && h("small", {}, ` #${run}`)),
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
  const { id, run } = game;
  const reply = room.hasJoined(id) ? {} : await room.floor.join(id, { run, chips: buyIn });
  if (isRing(game) || (reply.state ?? game.state) !== "registering") go("table", id);
  else if (!room.floor.sittings.get(id)?.own) go("game", id, run);
}

/** @param {Game} game */
export function gameActions(game) {
  const { id, run, kind } = game;
  const state = local(`game ${id}:${run}`, { buyIn: "" });
  const sitting = room.floor.sittings.get(id);
  const hasJoined = room.hasJoined(id);
  const isUnderWay = isRing(game) || ["running", "paused"].includes(game.state);
  const isOpen =
    isRing(game) ||
    game.state === "registering" ||
    (kind === "fastfold" ? isUnderWay : game.late_until);
  // The room says which games a player is in, but not which run. One that is empty is not theirs.
  const isElsewhere =
    !game.players || (sitting?.own && !sitting.result && sitting.table.run !== run);
  const isIdleInLeague = hasJoined && kind === "fastfold" && isUnderWay && !sitting;
  const isWaiting = hasJoined && !isElsewhere && (!isUnderWay || isIdleInLeague);
  const comeBack = () => room.send({ cmd: "back", table: id });

  const join = () => enter(game, state.buyIn.trim() ? parseChips(state.buyIn) : undefined);
  const leave = () => room.send({ cmd: "leave", game: id, run }).then(() => room.refresh());
  const watch = async () => {
    await ensureSignedIn();
    await room.floor.watch(id, { run });
    go("table", id);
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
        isOpen &&
        h("button.primary", {}, isRing(game) || kind === "fastfold" ? "Join" : "Enter"),
      hasJoined &&
        isUnderWay &&
        sitting?.table.run === run &&
        h("a.button.primary", { href: href("table", id) }, "Go to table"),
      isIdleInLeague && button("Deal me in", attempt(state, comeBack), { class: "primary" }),
      isWaiting && [h("span.entered", {}, "You are in"), button("Leave", attempt(state, leave))],
      !hasJoined && isUnderWay && button("Watch", attempt(state, watch)),
    ),
    problem(state.problem),
  );
}

/** @param {Game} game */
function crowdOf(game) {
  if (isRing(game))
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
  return (terms[game.kind]?.() ?? "") + (game.registered_only ? " · accounts only" : "");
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
  if (state === "running") return isRing(game) ? "" : "Under way";
  if (state === "finished" || state === "cancelled") return `This one is ${state}`;
  if (starts_at)
    return `Starts ${start === "scheduled" ? `${localTime(starts_at)}, ` : ""}in ${countdown(starts_at)}`;
  if (start === "full") return `Starts when ${chips(game.max_players)} have entered`;
  return start === "on-demand" ? "Starts when you join" : "Waiting for the host to start";
}
