import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { href, route } from "../lib/router.js";
import { room } from "../state/room.js";
import { requestBanners } from "./guests.js";
import { button, playerName } from "./widgets.js";

/** The tab last scrolled into view, on a phone. */
let revealed = "";

/** The bar of pages and open tables. */
export function header() {
  const sessions = room.tables.all;
  const tables = sessions.map(({ game, run, name, table }) =>
    tab(
      [h("bdi", {}, name), table.turn && h("span.unseen", {}, ", your turn")],
      href("table", game, run),
      table.turn && "your-turn",
    ),
  );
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
      tables,
      sessions.length > 1 && tab("All tables", href("tables"), "wide-only"),
      !room.isStranger && tab("Clubs", href("clubs")),
      room.me && tab("History", href("history")),
      room.me?.admin && tab("Admin", href("admin")),
    ),
    !room.isStranger &&
      h(
        "a.account",
        { href: href("settings"), title: "Settings" },
        room.me
          ? [
              h("span.name", {}, playerName(room.me.name)),
              h("b.bankroll", {}, chips(room.me.chips)),
              h("span.unseen", {}, " chips. Settings"),
            ]
          : "Settings",
      ),
  );
}

/**
 * @param {import("../lib/dom.js").Child} label
 * @param {string} link
 * @param {string | null} [className]
 */
function tab(label, link, className) {
  const [page] = route();
  const section = { club: href("clubs"), admin: href("admin") }[page];
  const isCurrent = link === (section ?? (location.hash || href()));
  const after = (/** @type {Element} */ element) => {
    if (!isCurrent || revealed === link) return;
    revealed = link;
    element.scrollIntoView({ block: "nearest", inline: "center" });
  };
  return h(
    "a",
    { key: link, href: link, class: className, "aria-current": isCurrent ? "page" : null, after },
    label,
  );
}

/** The state of the connection, and news from any game. */
export function banners() {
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
  const news = room.visibleBanners.map((item) =>
    h(
      "p.banner",
      { key: item.subject },
      item.text,
      button("OK", () => room.dismiss(item.subject)),
    ),
  );
  return h("div.banners", { role: "status" }, trouble, requestBanners(), news);
}
