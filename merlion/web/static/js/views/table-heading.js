/** A table's heading gives its name and stakes, and in a tournament how the player stands. */
/** @import {Game, Info, Standings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips, clockTime, ordinal, shortChips, signed, tableTitle } from "../lib/format.js";
import { ticking, timeLeft } from "../lib/ticking.js";
import { liveStandings } from "../state/offers.js";
import { room } from "../state/room.js";

const PRIZES_AHEAD = 30;
const STRUCTURE_MS = 30000;
const SCORE_MS = 5000;

/**
 * @param {TableSession} session
 * @param {Game | undefined} listed
 * @param {boolean} isTile
 */
export function heading(session, listed, isTile) {
  const table = session.other?.table ?? session.table;
  const isNumbered = !session.isSingleTable && room.kindOf(session.game) !== "fastfold";
  const name = isNumbered ? `${session.name}, table ${table.table.split("/")[1]}` : session.name;
  const facts = session.result
    ? []
    : [...clockFacts(session, listed), ...fieldFacts(session, listed)];
  return h(
    "div.title",
    { class: facts.length > 0 && "has-facts" },
    h(isTile ? "h2" : "h1", {}, name),
    h("p.stakes", {}, tableTitle(table)),
    h("p.facts", {}, facts),
  );
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
function clockFacts({ game, level }, listed) {
  const end = listed?.state !== "paused" && listed?.ends_at;
  if (end) return [ticking(() => `${clockTime(room.secondsUntil(end))} left`)];
  if (!level) return [];
  /** @type {Answer<Info>} */
  const { data: info } = room.queries.get(`structure ${game}`, { cmd: "info", game }, STRUCTURE_MS);
  const next = info?.structure?.levels[level.level];
  const clock = level.seconds > 0 && [
    ", ",
    h("b", {}, timeLeft(level.seconds, level.at, level.running)),
  ];
  const blinds = next?.slice(0, 2).map((blind) => shortChips(blind, 1e4));
  return [
    h("span", {}, `Level ${level.level}`, clock),
    blinds && h("span.minor", {}, "Next ", h("b", {}, blinds.join("/"))),
  ];
}

/**
 * @param {TableSession} session
 * @param {Game} [listed]
 */
function fieldFacts(session, listed) {
  if (listed?.kind === "fastfold") return leagueFacts(session);
  const { data: page, at } = liveStandings(listed);
  if (!page) return [];
  const { place, players_left } = page;
  const prize = nextPrize(session, page, at);
  return [
    session.own && place
      ? h("span", {}, h("b", {}, ordinal(place)), ` of ${chips(players_left)}`)
      : h("span", {}, `${chips(players_left)} left`),
    prize &&
      h(
        "span.minor",
        {},
        "Next prize ",
        h("b", {}, shortChips(prize.chips, 1e5)),
        ` (${ordinal(prize.place)})`,
      ),
  ];
}

/** @param {TableSession} session */
function leagueFacts({ game, run, key }) {
  const command = { cmd: "standings", game, run, limit: 1 };
  /** @type {Answer<Standings>} */
  const { data: page } = room.queries.get(`score ${key}`, command, SCORE_MS);
  if (!page?.own) return [];
  const { place, score } = page.own;
  return [
    h("span", {}, "Score ", h("b", {}, signed(score))),
    place ? h("span", {}, h("b", {}, ordinal(place)), ` of ${chips(page.total)}`) : null,
  ];
}

/**
 * The lowest place that pays more than all who are left are sure of.
 * @param {TableSession} session
 * @param {Standings} page
 * @param {number} pageAt When it was fetched.
 */
function nextPrize({ game, run, key }, { players_left, places_paid, pool }, pageAt) {
  const lowest = Math.min(players_left, places_paid);
  if (!lowest) return null;
  const offset = Math.max(0, lowest - PRIZES_AHEAD);
  const command = { cmd: "standings", game, run, offset, limit: lowest - offset };
  /** @type {Answer<Standings>} */
  const { data, at } = room.queries.get(`prizes ${key}`, command);
  if (data && data.pool !== pool && at < pageAt) room.queries.expire(`prizes ${key}`);
  const prizes = data?.prizes.length === command.limit ? data.prizes : [];
  const assured = players_left > places_paid ? 0 : (prizes.at(-1) ?? 0);
  const index = prizes.findLastIndex((prize) => prize > assured);
  return index < 0 ? null : { place: offset + index + 1, chips: prizes[index] };
}
