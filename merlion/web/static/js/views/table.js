/** @import {Game} from "../protocol.js" */
/** @import {Sitting} from "../state/sitting.js" */
import { h } from "../lib/dom.js";
import { chips, clockTime, gameTitle, parseChips } from "../lib/format.js";
import { go, href } from "../lib/router.js";
import { room } from "../state/room.js";
import { bettingControls } from "./betting.js";
import { chatView } from "./chat.js";
import { felt } from "./felt.js";
import { gamePage } from "./game.js";
import { hostButton, inviteCard } from "./home.js";
import { outcome } from "./outcome.js";
import { attempt, bound, button, local, problem } from "./widgets.js";

/** @param {string} game */
export function tablePage(game) {
  const sitting = room.floor.sittings.get(game);
  if (sitting)
    return h("div.table-page", { key: game }, playArea(sitting, "h1"), chatView(sitting));
  const isWatching = room.floor.isAwaitingPlayback(game);
  if (!isWatching) return gamePage(game, 0);
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, game),
    h("p", {}, "A league shows its hands once they are over. The first is on its way."),
    h(
      "p",
      {},
      button("Stop watching", () => room.floor.unwatch(game).then(() => go())),
    ),
  );
}

/** Every open table at once. */
export function tiledPage() {
  const tiles = [...room.floor.sittings.values()].map((sitting) => playArea(sitting, "h2"));
  return h("div.tiles", {}, h("h1.unseen", {}, "All your tables"), tiles);
}

/**
 * @param {Sitting} sitting
 * @param {string} heading
 */
function playArea(sitting, heading) {
  const { game, table } = sitting;
  const info = room.kindOf(game) ? undefined : room.info(game).data;
  const listed = (info?.runs ?? room.games).find(({ id, run }) => id === game && run === table.run);
  const isHeld = listed && ["registering", "paused"].includes(listed.state) && !table.hand;
  const overlay =
    outcome(sitting) ?? (isHeld && info && h("div.outcome", {}, inviteCard(info, listed)));
  return h(
    "section.play-area",
    { key: game, class: table.turn && "your-turn", "aria-label": game, "data-game": game },
    h(
      "div.toolbar",
      {},
      h(
        "div.title",
        {},
        h(heading, {}, tableName(sitting)),
        h("p", {}, gameTitle(table), levelClock(sitting, listed)),
      ),
      tools(sitting, listed),
    ),
    felt(table, overlay),
    bettingControls(sitting, statusOf(sitting, listed)),
  );
}

/** @param {Sitting} sitting */
function tableName({ game, table, isRing }) {
  const isNumbered = !isRing && room.kindOf(game) !== "fastfold";
  return isNumbered ? `${game}, table ${table.table.split("/")[1]}` : game;
}

/**
 * @param {Sitting} sitting
 * @param {Game} [listed]
 */
function levelClock({ level, result }, listed) {
  if (result || listed?.state === "paused") return "";
  if (listed?.ends_at) return ` · ${clockTime(room.secondsUntil(listed.ends_at))} left`;
  if (!level) return "";
  const left = level.seconds - (performance.now() - level.at) / 1000;
  return ` · level ${level.level}${left > 0 ? `, ${clockTime(left)}` : ""}`;
}

/**
 * @param {Sitting} sitting
 * @param {Game} [listed]
 */
function tools(sitting, listed) {
  const { game, table, own, result } = sitting;
  const state = local(`tools ${game}`, { isToppingUp: false, chips: "" });
  const isCash = listed?.kind === "cash";
  const isLeague = listed?.kind === "fastfold";
  const isStaying = !result && own && own.state !== "leaving";
  const isAway = own?.state === "away" || sitting.isSittingOut;
  const isBroke = isCash && own && !own.stack && !(own.in_hand && table.hand);
  const canSit = sitting.isRing
    ? own?.state === "leaving" || !room.hasJoined(game)
    : (isLeague || listed?.late_until) &&
      !room.hasJoined(game) &&
      !sitting.elimination &&
      sitting.mayEnter;

  /**
   * @param {string} label
   * @param {() => unknown} work
   */
  const tool = (label, work, className = "") =>
    button(label, attempt(state, work), { class: className });
  async function toggleAway() {
    await sitting.send({ cmd: isAway ? "back" : "sitout" });
    sitting.isSittingOut = isLeague && !isAway;
  }
  async function topUp() {
    await sitting.send({
      cmd: "topup",
      chips: state.chips.trim() ? parseChips(state.chips) : null,
    });
    Object.assign(state, { isToppingUp: false, chips: "" });
    await room.refresh();
  }
  async function leave() {
    const isForfeit = own && !sitting.isRing && !isLeague && !result;
    if (!isForfeit || confirm("Leaving forfeits your stack. Leave?"))
      await room.floor.leave(sitting);
  }

  const isToppingUp = isStaying && (state.isToppingUp || isBroke);
  return h(
    "div.row.tools",
    {},
    canSit &&
      !result &&
      tool(
        sitting.isRing
          ? "Take a seat"
          : listed?.entry
            ? `Enter for ${chips(listed.entry)}`
            : "Enter",
        () => room.floor.join(game, { run: table.run }),
        "primary",
      ),
    listed?.state === "running" && hostButton(listed, state),
    isStaying &&
      !isBroke &&
      tool(isAway ? "I'm back" : "Sit out", toggleAway, isAway ? "primary" : ""),
    isStaying &&
      isCash &&
      button("Top up", () => (state.isToppingUp = !state.isToppingUp), {
        "aria-expanded": Boolean(isToppingUp),
      }),
    h(
      "a.button",
      { href: href("game", game, table.run) },
      room.kindOf(game) ? "Standings" : "Players",
    ),
    own?.state !== "leaving" && tool("Leave", leave),
    h(
      "div.drop-down",
      {},
      isToppingUp &&
        h(
          "form.row",
          { onsubmit: attempt(state, topUp) },
          h("input", {
            ...bound(state, "chips"),
            "aria-label": "Chips to add",
            placeholder: "To the most",
            inputmode: "decimal",
          }),
          h("button.primary", {}, "Add chips"),
        ),
      problem(state.problem),
    ),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Game} [listed]
 */
function statusOf({ game, table, own, result, isRing, isSittingOut }, listed) {
  if (result) return "This game is over.";
  if (!own && room.hasJoined(game))
    return isRing ? "You are on the waiting list." : "You will have a seat shortly.";
  if (!own) return "You are watching.";
  if (own.state === "leaving") return "You leave when this hand ends.";
  if (!own.stack && !(table.hand && own.in_hand) && listed?.kind === "cash")
    return "You are out of chips. Top up to play on.";
  if (own.state === "away" || isSittingOut) return "You are sitting out.";
  if (listed?.state === "paused") return "Play is paused.";
  if (listed?.bot_connected === false) return `Waiting for ${listed.bot} to connect.`;
  if (!table.hand && table.seats.filter((row) => !["away", "left"].includes(row.state)).length < 2)
    return "Waiting for an opponent.";
  return table.hand && !table.cards.length ? "You will be dealt in soon." : "";
}
