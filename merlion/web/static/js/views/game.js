/** @import {Game, Home, Info, RunId, Standings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { h } from "../lib/dom.js";
import { chips, count, gameTitle, localTime, ordinal, signed, stakes } from "../lib/format.js";
import { href } from "../lib/router.js";
import { ticking, timeLeft } from "../lib/ticking.js";
import { ownClubs } from "../state/clubs.js";
import { isInPlay } from "../state/offers.js";
import { room } from "../state/room.js";
import { runKey, runNumber } from "../state/runs.js";
import { chatPanel } from "./chat.js";
import { notificationOffer } from "./device-settings.js";
import { canJoin, enter, gameActions, isSingleTable, runOf, termsOf, whenOf } from "./game-card.js";
import { guestList } from "./guests.js";
import { invitation } from "./home.js";
import { hostControls, playButton } from "./host-controls.js";
import { ledgerPanel } from "./ledger.js";
import { rulesPanel } from "./rules.js";
import { signInForm } from "./sign-in.js";
import { REFRESH_MS, standingsPanel } from "./standings.js";
import { levelsTable, prizesTable } from "./structure.js";
import { figures, local, panel, playerName, problem, sentences } from "./widgets.js";

const PRIZES_SHOWN = 200;

/**
 * A game's page, which is also where an invite link leads.
 * @param {string} name
 * @param {number} wantedRun 0 for the present one.
 */
export function gamePage(name, wantedRun) {
  if (room.me && !room.kindOf(name)) {
    // This is asked first, since `info` may count a closed game's code as a wrong guess.
    const { data: homes, error } = room.homes();
    if (!homes && !error) return missingPage();
    const code = name.toUpperCase().replace(/[\s-]/g, "");
    const closed = homes?.games.find((home) => home.game === code && home.closed_at);
    if (closed) return closedPage(closed, wantedRun);
  }
  const { data: info, error } = room.info(name);
  return info ? openPage(info, wantedRun) : missingPage(error);
}

/** @param {string | null} id */
function clubLink(id) {
  const club = id && ownClubs().data?.clubs.find((each) => each.club === id);
  return club && h("a", { href: href("club", club.club) }, "‹\u00a0", playerName(club.name));
}

/** @param {Error} [error] */
function missingPage(error) {
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, error ? "This game cannot be opened" : "Looking…"),
    problem(error?.message),
    error &&
      !room.me && [
        h(
          "p.muted",
          {},
          "A club's game is here for its members, and a closed game's results for those who " +
            "played in it, once they sign in.",
        ),
        signInForm("Log in", () => {}, { allowsNewName: false }),
      ],
    h("a", { href: href() }, "Back to the lobby"),
  );
}

/**
 * @param {Home} home
 * @param {number} wantedRun
 */
function closedPage({ game, title, kind, host, club, closed_at }, wantedRun) {
  const { data: page, error, at } = kind === "cash" ? NO_ANSWER : summaryOf(game, wantedRun, kind);
  return h(
    "div.page.narrow",
    {},
    h(
      "div.game-head",
      {},
      clubLink(club),
      h("h1", {}, title, page && h("small", {}, runNumber({ game, run: page.run }))),
      h("p.muted", {}, "Hosted by ", playerName(host), `. Closed ${localTime(closed_at ?? "")}.`),
      h("p.when", {}, page ? resultOf(page) : error && "It had no result."),
      page && earlierRunLink(game, page.run),
    ),
    page && [tournamentFigures(page, at), standingsPanel(game, page.run)],
    kind === "cash" && ledgerPanel(game),
    h("a", { href: href("history", game) }, "Your hands from this game"),
  );
}

/** @type {Answer<Standings>} */
const NO_ANSWER = { at: 0 };

/** @type {Map<string, number>} Prizes come with as many rows, so only those paid are asked for. */
const placesPaid = new Map();

/**
 * @param {string} game
 * @param {number} run 0 for the player's latest.
 * @param {string} kind
 * @returns {Answer<Standings>}
 */
function summaryOf(game, run, kind) {
  const key = `${game}:${run}`;
  const limit = kind === "tournament" ? Math.min(PRIZES_SHOWN, placesPaid.get(key) ?? 1) : 1;
  const command = { cmd: "standings", game, run: run || undefined, limit };
  const answer = room.queries.get(`summary ${key}`, command, REFRESH_MS);
  if (answer.data?.places_paid) placesPaid.set(key, answer.data.places_paid);
  return answer;
}

/**
 * @param {string} game
 * @param {number} run
 */
const earlierRunLink = (game, run) =>
  run > 1 && h("a", { href: href("game", game, run - 1) }, `The results of #${run - 1}`);

/**
 * @param {Info} info
 * @param {number} wantedRun
 */
function openPage(info, wantedRun) {
  const [first] = info.runs;
  const own = info.runs.find((row) => room.hasJoined(runOf(row)));
  const upcoming = info.runs.find(({ state }) => state === "registering" || state === "announced");
  const run = wantedRun || (own ?? first).run;
  const game = info.runs.find((row) => row.run === run);
  const { kind, variant_title } = first;
  const { data: page, at } = summaryOf(info.game, run, kind);
  // A run that is over is no longer listed. A tournament's standings keep its last blinds.
  const played = game ?? (kind === "tournament" ? page && { ...page, variant_title } : first);
  const current = game ?? first;
  const invite = info.host && panel("Invite your friends", invitation(info));
  const isInviting = game && !isInPlay(game);
  const isWaiting = isInviting && !isSingleTable(game) && room.hasJoined(runOf(game));
  const hosting = local(`play ${info.game}`, {});

  return h(
    "div.page.game-page",
    {},
    h(
      "div.game-head",
      {},
      clubLink(info.club),
      info.host && h("p.when", {}, playerName(info.host), " is hosting"),
      h(
        "h1",
        {},
        first.title,
        !isSingleTable(first) && h("small", {}, runNumber({ game: info.game, run })),
      ),
      h("p.muted", {}, played && `${gameTitle(played)} · `, termsOf(current)),
      h("p.when", {}, game ? ticking(() => whenOf(game)) : page && resultOf(page)),
      h(
        "div.row.wrap.game-buttons",
        { key: run },
        game && info.can_direct && playButton(game, hosting),
        game
          ? room.me
            ? gameActions(game)
            : signInForm(canJoin(game) ? "Join" : "Sign in", () => canJoin(game) && enter(game))
          : h(
              "a.button",
              { href: href("game", info.game, (upcoming ?? first).run) },
              "The next one",
            ),
        isWaiting && notificationOffer(),
      ),
      problem(hosting.problem),
      info.host && earlierRunLink(info.game, run),
    ),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        isInviting && invite,
        page && kind === "tournament" && tournamentFigures(page, at, game),
        page && kind === "fastfold" && leagueFigures(page, current),
        isWaiting && waitingChat(runOf(game)),
        info.can_direct &&
          panel(
            "Host's controls",
            hostControls(info, current, { hasPlayButton: false, isOnView: Boolean(game) }),
          ),
        kind === "cash" && room.me && ledgerPanel(info.game),
        !(kind === "cash" && room.me && info.host) && standingsPanel(info.game, run, current),
      ),
      h(
        "div",
        {},
        info.host && panel("Guests", guestList(info, current)),
        !isInviting && invite,
        info.structure && page && payouts(page, game),
        info.summary.length > 0 && panel("About this game", sentences(info.summary)),
        info.structure &&
          panel("Structure", levelsTable(info.structure, page && isInPlay(page) ? page.level : 0)),
        rulesPanel(first),
      ),
    ),
  );
}

/** @param {RunId} id */
function waitingChat(id) {
  const say = (/** @type {string} */ text) => room.send({ cmd: "say", table: runKey(id), text });
  return panel(
    "Talk while you wait",
    chatPanel(`waiting ${runKey(id)}`, room.tables.waitingChat(id), say),
  );
}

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
 * @param {Game} [game]
 */
function tournamentFigures(page, at, game) {
  const isRunning = page.state !== "paused";
  const { next_level_seconds: nextLevel, break_seconds: breakLeft } = page;
  const hasLevel = nextLevel !== null;
  const isUpcoming = ["announced", "registering"].includes(page.state);
  const npcs = game?.npcs ? ` + ${count(game.npcs, "NPC")}` : "";
  return figures(
    hasLevel && [`Level ${page.level}`, stakes(page)],
    hasLevel &&
      (breakLeft === null
        ? ["Next level in", timeLeft(nextLevel, at, isRunning)]
        : ["Break ends in", timeLeft(breakLeft, at, isRunning)]),
    [
      page.hand_for_hand ? "Hand for hand" : "Players",
      hasLevel ? `${chips(page.players_left)} of ${chips(page.total)}` : chips(page.total) + npcs,
    ],
    isUpcoming &&
      game &&
      game.players > 0 && ["Connected", `${chips(game.connected)} of ${chips(game.players)}`],
    hasLevel && ["Average stack", chips(page.average_stack)],
    ["Prize pool", chips(page.pool)],
    page.place !== null && !isUpcoming && ["Your place", ordinal(page.place)],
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
 * @param {Standings} page
 * @param {Game} [game]
 */
function payouts(page, game) {
  const { prizes, places_paid, place, pool } = page;
  const field = game?.npcs ? `, with the ${count(game.npcs, "NPC")} to come` : "";
  const hasPlaces = !game || isInPlay(game);
  return (
    pool > 0 &&
    panel(
      "Payouts",
      game && h("p.muted", {}, `${count(places_paid, "place")} paid as the field stands${field}.`),
      prizesTable(prizes, hasPlaces ? place : null),
      places_paid > PRIZES_SHOWN && h("p.muted", {}, `These are the first ${PRIZES_SHOWN}.`),
    )
  );
}
