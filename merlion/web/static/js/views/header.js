/** @import {Child} from "../lib/dom.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { shortChips } from "../lib/format.js";
import { href, route } from "../lib/router.js";
import { fitsTiles, isNarrow, isRoomy, viewport } from "../lib/screen.js";
import { room } from "../state/room.js";
import { requestBanners } from "./guests.js";
import { menu } from "./menu.js";
import { button, playerName } from "./widgets.js";

/** The width that a table's tab needs, and that the rest of the header takes, in pixels. */
const WIDTHS = { narrow: { tab: 62, rest: 196 }, wide: { tab: 104, rest: 500 }, pages: 200 };

/** The bar of pages and open tables. What does not fit goes into a menu, so nothing slides away. */
export function header() {
  const sessions = room.tables.all;
  const { tab: tabWidth, rest } = isNarrow() ? WIDTHS.narrow : WIDTHS.wide;
  const space = viewport.width - rest;
  const hasMenu = sessions.length > 0 && space - sessions.length * tabWidth < WIDTHS.pages;
  const inBar = mostUrgent(sessions, Math.max(1, Math.floor(space / tabWidth)));
  const others = sessions.filter((session) => !inBar.includes(session));
  const pages = [
    !room.isStranger && tab("Clubs", href("clubs")),
    room.me && tab("History", href("history")),
    room.me?.admin && tab("Admin", href("admin")),
  ];
  const isTurnInMenu = others.some(({ table }) => table.turn);
  return h(
    "header",
    {},
    h(
      "a.brand",
      { href: href(), "aria-label": "Merlion lobby" },
      h("img", { src: "icon.svg", alt: "" }),
      h("span", {}, "Merlion"),
    ),
    h(
      "nav",
      { "aria-label": "Pages and tables" },
      tab(room.isStranger ? "Sign in" : "Lobby", href()),
      inBar.map(tableTab),
      sessions.length > 1 && fitsTiles() && tab("All tables", href("tables")),
      hasMenu
        ? menu("pages", "More", "More pages", [...others.map(tableTab), ...pages], {
            class: isTurnInMenu && "your-turn",
          })
        : pages,
    ),
    !room.isStranger &&
      h(
        "a.account",
        { href: href("settings"), title: "Settings" },
        room.me
          ? [
              h("span.name", {}, playerName(room.me.name)),
              h("b.bankroll", {}, shortChips(room.me.chips, isNarrow() ? 1e5 : Infinity)),
              h("span.unseen", {}, " chips. Settings"),
            ]
          : "Settings",
      ),
  );
}

/**
 * The tables that wait for the player come before the one on view, and that before the rest.
 * @param {TableSession[]} sessions
 * @param {number} most
 */
function mostUrgent(sessions, most) {
  const urgency = (/** @type {TableSession} */ { game, run, table }) =>
    table.turn ? 2 : Number(location.hash === href("table", game, run));
  const chosen = sessions.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, most);
  return sessions.filter((session) => chosen.includes(session));
}

/** @param {TableSession} session */
const tableTab = ({ game, run, name, table }) =>
  tab(
    [h("bdi", {}, name), table.turn && h("span.unseen", {}, ", your turn")],
    href("table", game, run),
    table.turn ? "table-tab your-turn" : "table-tab",
  );

/**
 * @param {Child} label
 * @param {string} link
 * @param {string} [className]
 */
function tab(label, link, className) {
  const [page] = route();
  const section = { club: href("clubs"), admin: href("admin") }[page];
  const isCurrent = link === (section ?? (location.hash || href()));
  return h(
    "a",
    { key: link, href: link, class: className, "aria-current": isCurrent ? "page" : null },
    label,
  );
}

/**
 * The state of the connection, and news from any game.
 * @param {"table" | "tiles" | null} page At these, the banners keep off the felt.
 */
export function banners(page) {
  const trouble = {
    reconnecting:
      room.isVisiblyOffline && h("p.banner.trouble", {}, "There is no connection. Reconnecting…"),
    closed: h(
      "p.banner.trouble",
      {},
      room.farewell,
      button("Play here", () => room.connect()),
    ),
  }[String(room.status)];
  const news = room.visibleBanners.toReversed().map((item) =>
    h(
      "p.banner",
      { key: item.subject },
      h("span", {}, item.text),
      button("OK", () => room.dismiss(item.subject)),
    ),
  );
  return h(
    "div.banners",
    { role: "status", class: [page && `at-${page}`, page === "table" && isRoomy() && "in-column"] },
    trouble,
    requestBanners(),
    news,
  );
}
