/** @import {Child} from "../lib/dom.js" */
/** @import {Game, RunId} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { clockTime, parseChips, tableTitle } from "../lib/format.js";
import { hasPassed, redraw } from "../lib/redraw.js";
import { go, href } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
import { keyTarget } from "../state/key-target.js";
import { bountyOn, lateEntryIn, liveStandings } from "../state/offers.js";
import { room } from "../state/room.js";
import { isHomeGame, titleOf } from "../state/runs.js";
import { isYetToDraw } from "../state/table.js";
import { bettingControls } from "./betting.js";
import { askForBuyIn } from "./buy-in.js";
import { chatView } from "./chat.js";
import { felt } from "./felt.js";
import { gamePage } from "./game.js";
import { canJoin, ownRequest } from "./game-card.js";
import { priced } from "./offers.js";
import { cardButton, cardButtons, cardOver, closeCard } from "./table-cards.js";
import { attempt, bound, button, local, problem } from "./widgets.js";

/** @param {RunId} id */
export function tablePage(id) {
  const { game, run } = id;
  const session = room.tables.get(id);
  if (session)
    return h("div.table-page", { key: session.key }, playArea(session, false), chatView(session));
  if (!room.tables.isPlayingBack(id)) return gamePage(game, run);
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, titleOf(game)),
    h("p", {}, "A league shows its hands once they are over. The first is on its way."),
    h(
      "p",
      {},
      button("Stop watching", () => room.tables.unwatch(id).then(() => go())),
    ),
  );
}

/**
 * One table with its toolbar and its controls.
 * @param {TableSession} session
 * @param {boolean} isTile True in All tables, where its chat opens over the felt.
 */
export function playArea(session, isTile) {
  const state = local(`table ${session.key}`, { isChatOpen: false });
  const chatButton =
    isTile &&
    button("Chat", () => (state.isChatOpen = !state.isChatOpen), {
      "aria-expanded": state.isChatOpen,
      "data-key": state.isChatOpen ? null : "t",
    });
  state.isChatOpen &&= isTile;
  const { game, table } = session;
  const info = room.kindOf(game) ? undefined : room.info(game).data;
  const listed = (info?.runs ?? room.games).find(({ id, run }) => id === game && run === table.run);
  const card = cardOver(session, listed, info);
  const picker = { discards: session.discards, toggle: session.toggleDiscard.bind(session) };
  return h(
    "section.play-area",
    {
      key: session.key,
      class: [table.turn && "your-turn", keyTarget.active === session && "key-target"]
        .filter(Boolean)
        .join(" "),
      tabindex: -1,
      "aria-label": session.name,
      "data-run": session.key,
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Escape") return;
        closeCard(session);
        redraw();
      },
    },
    h(
      "div.toolbar",
      {},
      h(
        "div.title",
        {},
        h(isTile ? "h2" : "h1", {}, tableName(session)),
        h(
          "div.row",
          {},
          h("p", {}, tableTitle(table), levelClock(session, listed)),
          cardButton(session, "rules", "Rules", { class: "link" }),
        ),
      ),
      tools(session, listed, chatButton),
    ),
    felt(table, [showButton(session), card], isYetToDraw(table) ? picker : undefined, (name) =>
      bountyOn(listed, name),
    ),
    state.isChatOpen && chatView(session, true),
    bettingControls(session, statusOf(session, listed)),
  );
}

/**
 * This is on the felt, so that a click that comes after the next deal lands on no betting button.
 * @param {TableSession} session
 */
function showButton(session) {
  if (!session.hasCardsToShow || room.kindOf(session.game) === "fastfold") return null;
  const show = () => session.send({ cmd: "show" }).catch(({ message }) => room.announce(message));
  return button("Show cards", attempt(local(`show ${session.key}`, {}), show), { class: "show" });
}

/** @param {TableSession} session */
function tableName({ game, name, table, isSingleTable }) {
  const isNumbered = !isSingleTable && room.kindOf(game) !== "fastfold";
  return isNumbered ? `${name}, table ${table.table.split("/")[1]}` : name;
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
function levelClock({ level, result }, listed) {
  if (result) return "";
  if (listed?.ends_at && listed.state !== "paused")
    return ` · ${clockTime(room.secondsUntil(listed.ends_at))} left`;
  if (!level) return "";
  const left = level.seconds - (level.running ? secondsSince(level.at) : 0);
  return ` · level ${level.level}${left > 0 ? `, ${clockTime(left)}` : ""}`;
}

/** @param {number} moment */
const secondsSince = (moment) => (
  hasPassed(performance.now() + 250),
  (performance.now() - moment) / 1000
);

/**
 * @param {TableSession} session
 * @param {Game} [listed] After a reload, this is the only sign that the game has been closed.
 */
const isEnding = (session, listed) => session.isEnding || listed?.state === "finished";

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 * @param {Child} [chatButton]
 */
function tools(session, listed, chatButton) {
  const { game, table, own, result } = session;
  const state = local(`tools ${session.key}`, { isToppingUp: false, wantsFocus: false, chips: "" });
  const isCash = listed?.kind === "cash";
  const isLeague = listed?.kind === "fastfold";
  const isOpen = !result && !isEnding(session, listed);
  const isStaying = isOpen && own && own.state !== "leaving";
  const isAway = own?.state === "away" || session.isSittingOut;
  const isBroke = isCash && own && !own.stack && !(own.in_hand && table.hand);
  const isLeaving = session.isSingleTable && own?.state === "leaving";
  const canSit =
    isLeaving || (listed && !room.hasJoined(session) && !session.elimination && canJoin(listed));
  const entry = canSit && lateEntryIn(listed);
  const verb = entry && liveStandings(listed).data?.place ? "Re-enter" : "Enter";
  const sit = () => (isCash && !isLeaving ? askForBuyIn(listed) : room.tables.join(session));
  const hasLedger = isCash || (session.isSingleTable && isHomeGame(game));

  /**
   * @param {string} label
   * @param {() => unknown} work
   */
  const tool = (label, work, className = "") =>
    button(label, attempt(state, work), { class: className });
  /**
   * @param {string} label
   * @param {"straddle" | "twice"} choice
   */
  const standingChoice = (label, choice) =>
    button(
      label,
      attempt(state, () => session.toggleChoice(choice)),
      { "aria-pressed": table[choice] },
    );
  async function toggleAway() {
    await session.send({ cmd: isAway ? "back" : "sitout" });
    session.isSittingOut = isLeague && !isAway;
  }
  async function topUp() {
    await session.topUp(state.chips.trim() ? parseChips(state.chips) : null);
    Object.assign(state, { isToppingUp: false, chips: "" });
    await room.refresh();
  }
  async function leave() {
    const isForfeit = own && !session.isSingleTable && !isLeague && !result;
    if (!isForfeit || confirmed("Leaving forfeits your stack. Leave?"))
      await room.tables.leave(session);
  }

  const mayTopUp = isStaying && isCash && !ownRequest(listed);
  const isToppingUp = mayTopUp && (state.isToppingUp || isBroke);
  return h(
    "div.row.tools",
    {},
    canSit &&
      isOpen &&
      tool(
        session.isSingleTable
          ? "Take a seat"
          : entry
            ? `${verb} ${priced(entry.price)} · ${clockTime(entry.seconds ?? 0)}`
            : "Enter",
        sit,
        "primary",
      ),
    isOpen && cardButtons(session, listed),
    isStaying && table.options.straddle && standingChoice("Straddle", "straddle"),
    isStaying && table.options.run_twice && standingChoice("Run twice", "twice"),
    isStaying &&
      !isBroke &&
      tool(isAway ? "I'm back" : "Sit out", toggleAway, isAway ? "primary" : ""),
    mayTopUp &&
      button(
        "Top up",
        () =>
          Object.assign(state, {
            isToppingUp: !state.isToppingUp,
            wantsFocus: isBroke || !state.isToppingUp,
          }),
        {
          "aria-expanded": Boolean(isToppingUp),
        },
      ),
    chatButton,
    (!(result && session.isSingleTable) || isHomeGame(game)) &&
      h("a.button", { href: href("game", game, table.run) }, hasLedger ? "Ledger" : "Standings"),
    (result || own?.state !== "leaving") &&
      tool("Leave", leave, result && session.isSingleTable ? "primary" : ""),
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
            // It also appears unasked when the stack is gone, and must not take the focus then.
            after: (/** @type {HTMLElement} */ input) => {
              if (state.wantsFocus) input.focus();
              state.wantsFocus = false;
            },
            inputmode: "decimal",
          }),
          h("button.primary", {}, "Add chips"),
        ),
      problem(state.problem),
    ),
  );
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
function statusOf(session, listed) {
  const { table, own, result, level, isSingleTable, isSittingOut } = session;
  if (result && isSingleTable && own) return "This game has closed. Your chips are cashed out.";
  if (result) return "This game is over.";
  if (isEnding(session, listed)) return "This is the last hand. The game then ends.";
  const request = ownRequest(listed);
  if (request)
    return `Waiting for the host to approve your ${request.kind === "seat" ? "seat" : "top-up"}.`;
  if (liveStandings(listed).data?.deal) return "A deal is proposed. Play waits for it.";
  if (level && level.break_seconds !== null && listed?.state !== "paused")
    return `On a break. Play goes on in ${clockTime(level.break_seconds - secondsSince(level.at))}.`;
  if (!own && room.hasJoined(session))
    return isSingleTable ? "You are on the waiting list." : "You will have a seat shortly.";
  if (!own) return "You are watching.";
  if (own.state === "leaving") return "You leave when this hand ends.";
  if (!own.stack && !(table.hand && own.in_hand) && listed?.kind === "cash")
    return "You are out of chips. Top up to play on.";
  if (own.state === "away" || isSittingOut) return "You are sitting out.";
  if (listed?.state === "paused") return "Play is paused.";
  const broke = !table.hand && table.seats.find((row) => !row.stack && row.state !== "left");
  if (broke && broke !== own && !broke.npc && listed?.rebuys_until)
    return `${broke.name} is out of chips, and may rebuy.`;
  if (listed?.bot_connected === false) return `Waiting for ${listed.bot} to connect.`;
  if (!table.hand && table.seats.filter((row) => !["away", "left"].includes(row.state)).length < 2)
    return "Waiting for an opponent.";
  return table.hand && !table.cards.length ? "You will be dealt in soon." : "";
}
