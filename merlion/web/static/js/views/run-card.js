/** @import {Game} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
import { button, el, problemLine } from "../dom.js";
import { chips, gameTitle } from "../format.js";
import { standingsView } from "./standings.js";

/**
 * One run of a tournament or a league.
 * @param {Room} room
 * @param {Game} game
 * @param {(game: string) => void} show
 */
export function runCard(room, { id, run, kind }, show) {
  const problem = problemLine();
  const title = el("p");
  const details = el("p", { className: "muted" });
  const state = el("p");
  const isLeague = kind === "fastfold";

  /** @param {string} [player] */
  const watch = (player) => room.send({ cmd: "watch", game: id, run, player }).then(() => show(id));
  const unregister = () => room.send({ cmd: "leave", game: id, run }).then(() => room.refresh());
  const join = button("Join", () => problem.attempt(() => room.join(id, { run })), "primary");
  const leave = button("Leave", () => problem.attempt(unregister));
  const play = button("Go to table", () => show(id), "primary");
  const watchButton = button("Watch", () => problem.attempt(watch));

  /** @param {Game} game */
  function update(game) {
    const table = room.tables.get(id);
    const hasJoined = room.hasJoined(id);
    const isEntered = game.state === "registering" && hasJoined && (table?.seat ?? null) === null;
    const isOpen = isLeague ? game.state === "running" : game.late_until;
    title.textContent = gameTitle(game);
    details.textContent = [
      ...(isLeague
        ? [`${Math.round(game.duration_seconds / 60)} minutes`, "free"]
        : [`entry ${chips(game.entry)}`, `${chips(game.stack)} chips`]),
      `${chips(game.players)} in`,
      ...(game.registered_only ? ["accounts only"] : []),
    ].join(" · ");
    state.textContent = (isEntered ? "You are entered. " : "") + stateOf(game);
    join.hidden = hasJoined || (game.state !== "registering" && !isOpen);
    leave.hidden = !isEntered && !(isLeague && hasJoined && game.state === "running" && !table);
    play.hidden = !hasJoined || table?.run !== run;
    watchButton.hidden = hasJoined || game.state !== "running";
  }

  const element = el(
    "li",
    { className: "game" },
    el("h3", {}, id, el("span", { className: "muted" }, ` #${run}`)),
    title,
    details,
    state,
    el("div", { className: "row" }, join, leave, play, watchButton),
    problem.element,
    standingsView(room, () => ({ game: id, run }), watch),
  );
  return { element, update };
}

/** @param {Game} game */
function stateOf({ state, start, starts_at, ends_at, late_until, players_left, max_players }) {
  if (state === "running" && ends_at) return `Open until ${localTime(ends_at)}.`;
  if (state === "running") {
    const late = late_until ? ` Entry is open until ${localTime(late_until)}.` : "";
    return `Under way, with ${chips(players_left)} left.${late}`;
  }
  if (state !== "announced" && state !== "registering") return `This one is ${state}.`;
  if (start === "full") return `Starts when ${chips(max_players)} have joined.`;
  if (start === "scheduled" && starts_at) return `Starts ${localTime(starts_at)}.`;
  return starts_at ? "Starts in a few seconds." : "Starts as soon as someone joins.";
}

/** @param {string} moment */
function localTime(moment) {
  return new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
