/** @import {Room} from "../state/room.js" */
import { button, el, fill, problemLine } from "../dom.js";
import { chips } from "../format.js";

/**
 * The bar of open tables, and the banner under it.
 * @param {Room} room
 */
export function headerView(room) {
  const problem = problemLine();
  const tabs = el("nav", { className: "row", ariaLabel: "Tables" });
  const bankroll = el("span", { className: "bankroll" });
  const signOut = button("Sign out", () => {
    const warning = "A guest who signs out loses the name and its chips. Sign out?";
    if (room.me?.registered || confirm(warning)) problem.attempt(() => room.signOut());
  });
  const news = el("span");
  const playHere = button("Play here", () => room.connect());
  const dismiss = button("OK", () => {
    room.news = "";
    room.onChange();
  });
  const banner = el("div", { className: "banner row", role: "status" }, news, playHere, dismiss);
  const bar = el("header", { className: "row" }, el("h1", {}, "Merlion"), tabs, bankroll, signOut);
  let drawnTabs = "";

  /** @param {string | null} shown The game on view. */
  function update(shown) {
    const links = [...room.tables.values()].map(({ game, turn }) => tab(game, game, shown, !!turn));
    const row = room.me ? [tab("Lobby", null, shown, false), ...links] : [];
    // Replacing a link between press and release would swallow the click.
    const wanted = JSON.stringify(row.map((link) => [link.href, link.className, link.ariaCurrent]));
    if (wanted !== drawnTabs) fill(tabs, ...row);
    drawnTabs = wanted;

    fill(
      bankroll,
      room.me && el("bdi", {}, room.me.name),
      room.me && ` · ${chips(room.me.chips)} chips`,
    );
    signOut.hidden = !room.me;
    news.textContent = room.news;
    banner.hidden = !room.news;
    playHere.hidden = room.status !== "closed";
    dismiss.hidden = room.status !== "online";
  }

  return { element: el("div", {}, bar, banner, problem.element), update };
}

/**
 * @param {string} label
 * @param {string | null} table
 * @param {string | null} shown
 * @param {boolean} isYourTurn
 */
function tab(label, table, shown, isYourTurn) {
  const href = `#${encodeURIComponent(table ?? "")}`;
  const ariaCurrent = table === shown ? "page" : null;
  return el("a", { href, ariaCurrent, className: isYourTurn ? "your-turn" : "" }, label);
}
