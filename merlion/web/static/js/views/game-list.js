/** The lobby's games: the player's own, their clubs', and the room's by kind, with their filter. */
/** @import {Game} from "../protocol.js" */
/** @import {Section} from "./steady-list.js" */
import { h } from "../lib/dom.js";
import { gameTitle } from "../lib/format.js";
import { room } from "../state/room.js";
import { passwordOffer } from "./account.js";
import { clubSections } from "./clubs/games.js";
import { gameCard, runOf } from "./game-card.js";
import { steadyList } from "./steady-list.js";
import { bound, button, local } from "./widgets.js";

const FILTER_ABOVE = 8;
const KINDS = [
  { kind: "cash", title: "Cash games", label: "Cash" },
  { kind: "tournament", title: "Tournaments", label: "Tournaments" },
  { kind: "fastfold", title: "Fast-fold leagues", label: "Leagues" },
  { kind: "match", title: "Challenge a bot", label: "Bots" },
];

const filterState = () => local("lobby filter", { kind: "", search: "", isShown: false });

export function gameList() {
  const filter = filterState();
  filter.isShown ||= room.games.length > FILTER_ABOVE;
  const ids = new Set([
    ...(room.me?.hosting ?? []),
    ...(room.me?.runs ?? []).map(({ game }) => game),
  ]);
  const homeGames = [...ids].flatMap((id) =>
    room.kindOf(id) ? [] : (room.info(id).data?.runs ?? []),
  );
  const isOwn = (/** @type {Game} */ game) => room.hasJoined(runOf(game));
  const games = [
    ...section("Your games", [...homeGames, ...room.games.filter(isOwn)]),
    ...clubSections(ids, filter.kind || filter.search.trim() ? matches : null),
    ...KINDS.flatMap(({ kind, title }) =>
      section(
        title,
        room.games.filter((game) => game.kind === kind && !isOwn(game)),
      ),
    ),
  ];
  const offer = passwordOffer();
  const none = filter.kind || filter.search ? "No game matches." : "No game is open. Host one.";
  const sections = [
    ...(offer ? [{ key: "password", head: offer, rows: [] }] : []),
    ...(games.length ? games : [{ key: "none", head: h("p.muted", {}, none), rows: [] }]),
  ];
  return [
    filter.isShown && filterBar(),
    steadyList("lobby", sections, `${filter.kind} ${filter.search}`),
  ];
}

/**
 * @param {string} title
 * @param {Game[]} games
 * @returns {Section[]}
 */
function section(title, games) {
  const rows = games
    .filter((game) => matches(game.kind, game.title, game.id, gameTitle(game), ...game.names))
    .map(gameCard);
  return rows.length ? [{ key: title, head: h("h2", {}, title), rows }] : [];
}

/** @param {string} text Without case, accents or apostrophes, so that "holdem" finds hold'em. */
const simplified = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

/**
 * @param {string} kind
 * @param {string[]} texts Each word of the search must be in one of these.
 */
function matches(kind, ...texts) {
  const filter = filterState();
  if (filter.kind && filter.kind !== kind) return false;
  const words = simplified(filter.search).match(/\S+/g) ?? [];
  return words.every((word) => texts.some((text) => simplified(text).includes(word)));
}

function filterBar() {
  const filter = filterState();
  const kinds = KINDS.filter(
    ({ kind }) => kind === filter.kind || room.games.some((game) => game.kind === kind),
  );
  const buttons = [{ kind: "", label: "All" }, ...kinds].map(({ kind, label }) =>
    button(label, () => (filter.kind = kind), { key: kind, "aria-pressed": kind === filter.kind }),
  );
  const label = "Search games and players";
  return h(
    "div.game-filter",
    { role: "search" },
    h("div.row", { role: "group", "aria-label": "Kind of game" }, buttons),
    h("input", {
      ...bound(filter, "search"),
      type: "search",
      "aria-label": label,
      placeholder: label,
      autocapitalize: "off",
    }),
  );
}
