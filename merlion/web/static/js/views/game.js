/** @import {Game, Standings, Structure} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { h } from "../lib/dom.js";
import {
  chips,
  clockTime,
  count,
  gameTitle,
  ordinal,
  shortChips,
  signed,
  stakes,
} from "../lib/format.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { enter, gameActions, isSingleTable, runOf, termsOf, whenOf } from "./game-card.js";
import { inviteCard, membersPanel } from "./home.js";
import { rulesPanel } from "./rules.js";
import { signInForm } from "./sign-in.js";
import { REFRESH_MS, standingsPanel } from "./standings.js";
import { dataTable, figures, panel, playerName, problem } from "./widgets.js";

const PRIZES_SHOWN = 200;

/**
 * A tournament's or a league's page, which is also where an invite link leads.
 * @param {string} name
 * @param {number} wantedRun 0 for the present one.
 */
export function gamePage(name, wantedRun) {
  const { data: info, error } = room.info(name);
  if (!info) {
    return h(
      "div.page.narrow",
      {},
      h("h1", {}, error ? "This game cannot be opened" : "Looking…"),
      problem(error?.message),
      h("a", { href: href() }, "Back to the lobby"),
    );
  }
  const own = info.runs.find((row) => room.hasJoined(runOf(row)));
  const upcoming = info.runs.find(({ state }) => state === "registering" || state === "announced");
  const run = wantedRun || (own ?? info.runs[0]).run;
  const game = info.runs.find((row) => row.run === run);
  const { kind } = info.runs[0];
  const command = {
    cmd: "standings",
    game: info.game,
    run,
    limit: kind === "tournament" ? Math.min(PRIZES_SHOWN, paidPlaces(info.game, run)) : 1,
  };
  /** @type {Answer<Standings>} */
  const summary = room.queries.get(`summary ${info.game}:${run}`, command, REFRESH_MS);
  const page = summary.data;
  // A run that is over is no longer listed. A tournament's standings keep its last blinds.
  const { variant_title } = info.runs[0];
  const played = kind === "tournament" ? page && { ...page, variant_title } : info.runs[0];
  const title = game ?? played;
  if (page?.places_paid) placesPaid.set(`${info.game}:${run}`, page.places_paid);

  return h(
    "div.page",
    {},
    h(
      "div.game-head",
      {},
      info.host && h("p.when", {}, playerName(info.host), " is hosting"),
      h("h1", {}, info.game, !isSingleTable(info.runs[0]) && h("small", {}, ` #${run}`)),
      h("p.muted", {}, title && `${gameTitle(title)} · `, termsOf(game ?? info.runs[0])),
      h("p.when", {}, game ? whenOf(game) : page && resultOf(page)),
      game
        ? room.me
          ? gameActions(game)
          : signInForm("Join", () => enter(game))
        : h(
            "a.button",
            { href: href("game", info.game, (upcoming ?? info.runs[0]).run) },
            "The next one",
          ),
    ),
    page && kind === "tournament" && tournamentFigures(page, summary.at),
    page && kind === "fastfold" && leagueFigures(page, info.runs[0]),
    h(
      "div.columns",
      {},
      standingsPanel(info.game, run),
      h(
        "div",
        {},
        info.host &&
          game && [h("section.panel", {}, inviteCard(info, game)), membersPanel(info, game)],
        info.structure && page && [payouts(page, info.structure), structure(info.structure, page)],
        rulesPanel(info.runs[0]),
      ),
    ),
  );
}

/** @type {Map<string, number>} Prizes come with as many rows, so only those paid are asked for. */
const placesPaid = new Map();
const paidPlaces = (/** @type {string} */ game, /** @type {number} */ run) =>
  placesPaid.get(`${game}:${run}`) ?? 1;

/** @param {Standings} page */
function resultOf({ state, standings: [winner], place, total }) {
  if (state !== "finished" || !winner?.place) return `This one is ${state}.`;
  return [
    playerName(winner.name),
    ` won.${place ? ` You finished ${ordinal(place)} of ${chips(total)}.` : ""}`,
  ];
}

/**
 * @param {Standings} page
 * @param {number} at
 */
function tournamentFigures(page, at) {
  const since = page.state === "paused" ? 0 : (performance.now() - at) / 1000;
  const { next_level_seconds: nextLevel, break_seconds: breakLeft } = page;
  const isInPlay = nextLevel !== null;
  return figures(
    isInPlay && [`Level ${page.level}`, stakes(page)],
    isInPlay &&
      (breakLeft === null
        ? ["Next level in", clockTime(nextLevel - since)]
        : ["Break ends in", clockTime(breakLeft - since)]),
    [
      page.hand_for_hand ? "Hand for hand" : "Players",
      isInPlay ? `${chips(page.players_left)} of ${chips(page.total)}` : chips(page.total),
    ],
    isInPlay && ["Average stack", chips(page.average_stack)],
    ["Prize pool", chips(page.pool)],
    page.place !== null && page.state !== "registering" && ["Your place", ordinal(page.place)],
  );
}

/**
 * @param {Standings} page
 * @param {Game} game
 */
function leagueFigures({ own, total }, { min_hands }) {
  return figures(
    ["Players", chips(total)],
    ["To be ranked", count(min_hands, "hand")],
    own && ["Your place", own.place ? ordinal(own.place) : "Not ranked"],
    own && ["Your score", signed(own.score)],
    own && ["Your hands", chips(own.hands)],
  );
}

/**
 * @param {string} label
 * @param {Parameters<typeof dataTable>[1]} headings
 * @param {Parameters<typeof dataTable>[2]} rows
 */
const scrolling = (label, headings, rows) =>
  h(
    "div.scrolling",
    { tabindex: 0, role: "group", "aria-label": label },
    dataTable(label, headings, rows),
  );

/**
 * @param {Standings} page
 * @param {Structure} structure
 */
function payouts({ prizes, places_paid, place, total }, { paid_percent }) {
  const rows = prizes.map((prize, index) => ({
    key: index,
    cells: [ordinal(index + 1), chips(prize)],
    isOwn: index + 1 === place,
  }));
  return panel(
    "Payouts",
    h(
      "p.muted",
      {},
      `The top ${paid_percent}% are paid${total ? `: ${count(places_paid, "place")} as the field stands` : ""}.`,
    ),
    total > 0 && scrolling("Payouts", ["Place", ">Prize"], rows),
    places_paid > PRIZES_SHOWN && h("p.muted", {}, `These are the first ${PRIZES_SHOWN}.`),
  );
}

/**
 * @param {Structure} structure
 * @param {Standings} page
 */
function structure(
  { levels, level_seconds, late_seconds, re_entries, break_after_seconds, break_seconds },
  page,
) {
  const terms = [
    `Levels last ${clockTime(level_seconds)}.`,
    late_seconds &&
      `Late entry for ${clockTime(late_seconds)}, with ${re_entries === 1 ? "1 re-entry" : `${re_entries} re-entries`}.`,
    break_after_seconds &&
      break_seconds &&
      `A break of ${clockTime(break_seconds)} after each ${clockTime(break_after_seconds)}.`,
  ];
  const rows = levels.map(([small, big, ante], index) => ({
    key: index,
    cells: [
      `${index + 1}`,
      `${shortChips(small)}/${shortChips(big)}`,
      ante ? shortChips(ante) : "–",
    ],
    isOwn: page.next_level_seconds !== null && index + 1 === page.level,
  }));
  return panel(
    "Structure",
    h("p.muted", {}, terms.filter(Boolean).join(" ")),
    scrolling("Levels", ["Level", ">Blinds", ">Ante"], rows),
  );
}
