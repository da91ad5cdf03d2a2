/** A table's page puts its felt, toolbar, controls and chat together. */
/** @import {Game, RunId} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { hasPassed, redraw } from "../lib/redraw.js";
import { go } from "../lib/router.js";
import { isRoomy } from "../lib/screen.js";
import { keyTarget } from "../state/key-target.js";
import { bountyOn } from "../state/offers.js";
import { room } from "../state/room.js";
import { titleOf } from "../state/runs.js";
import { isHeard } from "../state/table-log.js";
import { isYetToDraw } from "../state/table.js";
import { bettingControls } from "./betting.js";
import { cardRow } from "./cards.js";
import { chatPanel, spokenLog } from "./chat.js";
import { amountAt } from "./chips.js";
import { felt } from "./felt.js";
import { gamePage } from "./game.js";
import { icon } from "./icons.js";
import { cardButton, closeCard, isCardOpen, openCard } from "./table-cards.js";
import { heading } from "./table-heading.js";
import { promptFor } from "./table-prompts.js";
import { statusLine, toolButton } from "./table-status.js";
import { tools } from "./table-tools.js";
import { button } from "./widgets.js";

const BUBBLE_MS = 4000;

/** @param {RunId} id */
export function tablePage(id) {
  const { game, run } = id;
  const session = room.tables.get(id);
  if (session) return h("div.table-page", { key: session.key }, playArea(session, false));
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
 * One table. With no room for a column beside it, its chat and its cards open over the felt.
 * @param {TableSession} session
 * @param {boolean} isTile True in All tables.
 */
export function playArea(session, isTile) {
  const { game, run, table, log } = session;
  const hasColumn = !isTile && isRoomy();
  const info = room.kindOf(game) ? undefined : room.info(game).data;
  const listed = (info?.runs ?? room.games).find((row) => row.id === game && row.run === run);
  const card = openCard(session, listed, info, hasColumn);
  const hasChat = hasColumn || isCardOpen(session, "chat");
  if (hasChat && !document.hidden) log.markRead();
  return h(
    "section.play-area",
    {
      key: session.key,
      class: [
        hasColumn && "has-column",
        table.turn && "your-turn",
        keyTarget.active === session && "key-target",
      ],
      tabindex: -1,
      "aria-label": session.name,
      "data-run": session.key,
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Escape") return;
        closeCard(session);
        redraw();
      },
    },
    h("div.toolbar", {}, heading(session, listed, isTile), tools(session, listed, hasColumn)),
    feltOf(session, listed, hasColumn),
    promptFor(session, listed, info, hasColumn) ||
      bettingControls(session, statusLine(session, listed)),
    h(
      "div.side",
      { key: "side" },
      !hasColumn && (card || hasChat) && handStrip(session),
      card,
      hasChat ? chatOf(session, hasColumn) : !isTile && spokenLog(log.lines),
    ),
  );
}

/**
 * @param {TableSession} session
 * @param {Game | undefined} listed
 * @param {boolean} hasColumn
 */
function feltOf(session, listed, hasColumn) {
  const { table, log, discards, other } = session;
  const { unread } = log;
  /** @param {string} name */
  function extrasFor(name) {
    const chat = log.latestChat.get(name);
    const isFresh = chat && isHeard(chat.line) && !hasPassed(chat.at + BUBBLE_MS);
    return { bounty: bountyOn(listed, name), said: isFresh ? chat.line : undefined };
  }
  const count = unread > 0 && h("span.unread", {}, unread > 9 ? "9+" : `${unread}`);
  const chatLabel = unread ? `Chat, ${unread} unread` : "Chat";
  const corners = [
    h(
      "div.corner.left",
      {},
      log.lastHand &&
        cardButton(session, "last hand", icon("history"), {
          "aria-label": "Last hand",
          title: "Last hand",
        }),
      showButton(session),
    ),
    h(
      "div.corner.right",
      {},
      !hasColumn &&
        cardButton(session, "chat", [icon("chat"), count], {
          "aria-label": chatLabel,
          title: "Chat",
          "data-key": isCardOpen(session, "chat") ? null : "t",
        }),
    ),
  ];
  const picker = { discards, toggle: session.toggleDiscard.bind(session) };
  return felt(other?.table ?? table, {
    corners,
    picker: isYetToDraw(table) ? picker : undefined,
    extrasFor,
  });
}

/** @param {TableSession} session Its felt is under a drawer, so the hand is repeated above that. */
function handStrip({ table, own }) {
  if (!table.hand || !own?.in_hand) return null;
  return h(
    "div.hand-strip",
    { key: "hand", "aria-hidden": true },
    cardRow(table.cards),
    h("span", {}, `Pot ${amountAt(table, table.pot, 1e4)}`),
    cardRow(table.board, { key: "board" }),
  );
}

/**
 * @param {TableSession} session
 * @param {boolean} hasColumn
 */
function chatOf(session, hasColumn) {
  const send = (/** @type {string} */ text) => session.send({ cmd: "say", text });
  return chatPanel(session.key, session.log.lines, send, {
    hasCommentary: true,
    // On a touch screen, the keyboard would hide what the drawer was opened to read.
    takesFocus: !hasColumn && matchMedia("(hover: hover)").matches,
    closeButton: !hasColumn && button("Close", () => closeCard(session)),
  });
}

/**
 * This is on the felt, so that a click that comes after the next deal lands on no betting button.
 * @param {TableSession} session
 */
function showButton(session) {
  if (!session.hasCardsToShow || room.kindOf(session.game) === "fastfold") return null;
  return toolButton(session, "Show", () => session.send({ cmd: "show" }), {
    "aria-label": "Show cards",
  });
}
