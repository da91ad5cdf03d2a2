/** A club's open, coming and past games, on its own page and in its members' lobbies. */
/** @import {Club, ClubGame, Info, Recurring} from "../../protocol.js" */
/** @import {Section} from "../steady-list.js" */
import { apiUrl } from "../../lib/address.js";
import { h } from "../../lib/dom.js";
import { count, kindName, localTime } from "../../lib/format.js";
import { sharedRoot } from "../../lib/links.js";
import { go, href } from "../../lib/router.js";
import { confirmed } from "../../lib/typing.js";
import {
  changeClub,
  CLUB_MS,
  clubInfo,
  isManager,
  isMember,
  ownClubs,
  requestsTo,
} from "../../state/clubs.js";
import { room } from "../../state/room.js";
import { canJoin, enter, gameCard } from "../game-card.js";
import { copyField } from "../sharing.js";
import {
  attempt,
  badge,
  button,
  detail,
  local,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";
import { invitationPanel } from "./members.js";

const PAST_GAMES_AT_FIRST = 10;

/**
 * @param {Set<string>} shown The codes of the games that the lobby has already.
 * @param {((kind: string, ...texts: string[]) => boolean) | null} matches The lobby's filter.
 * @returns {Section[]}
 */
export function clubSections(shown, matches) {
  const clubs = (ownClubs().data?.clubs ?? []).filter(isMember);
  return clubs.flatMap(({ club, name }) => {
    // The more clubs, the less often each is asked for, so that the total stays the same.
    const { data } = clubInfo(club, CLUB_MS * clubs.length);
    const rows = (data?.games ?? [])
      .filter(({ game, kind, title }) => !shown.has(game) && (matches?.(kind, title, name) ?? true))
      .flatMap(openGame);
    const head = h(
      "div.club-head",
      {},
      h("h2", {}, h("a", { href: href("club", club) }, playerName(name))),
      data && clubNews(data),
    );
    return rows.length || !matches ? { key: club, head, rows } : [];
  });
}

/** @param {Club} club A manager who was offline when someone asked to join hears of it here. */
function clubNews(club) {
  const requests = requestsTo(club);
  const [next] = club.recurring.map(({ next_at }) => next_at).sort();
  return [
    next && h("small.muted", {}, `Next night: ${localTime(next)}`),
    requests > 0 &&
      h("a", { href: href("club", club.club, "members") }, `${count(requests, "request")} to join`),
  ];
}

/** @param {Club} club */
export function gamesSection(club) {
  const link = (/** @type {string} */ page, /** @type {string} */ label) =>
    h("a.button", { href: href("club", club.club, page) }, label);
  return [
    isManager(club) &&
      h("div.row.wrap", {}, link("host", "Host a game"), link("schedule", "Schedule a game")),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        club.members.length === 1 && invitationPanel(club),
        h("h2", {}, "Open games"),
        club.games.length
          ? h("ul.games", {}, club.games.flatMap(openGame))
          : h("p.muted", {}, "No game is open now."),
        comingGames(club),
        pastGames(club),
      ),
      h("div", {}, calendarPanel(club)),
    ),
  ];
}

/** @param {ClubGame} row `info` makes the asker one of a game's guests, so it waits for a click. */
function openGame({ game, title, kind, state: stage, players, starts_at }) {
  const isOwn = room.isHosting(game) || room.me?.runs.some((run) => run.game === game);
  const own = isOwn && room.info(game).data?.runs;
  if (own) return own.map(gameCard);
  const state = local(`club game ${game}`, {});
  async function join() {
    /** @type {Info} */
    const { runs } = await room.send({ cmd: "info", game });
    const run = runs.find(canJoin);
    if (run) await enter(run);
    else go("game", game);
  }
  const waiting = starts_at ? `Starts ${localTime(starts_at)}` : "Waiting to start";
  // A tournament's page shows its run and its entry before anything is paid.
  const action =
    kind === "cash"
      ? button("Join", attempt(state, join), { class: "primary" })
      : button("Open", () => go("game", game), { class: "primary" });
  return h(
    "li.game",
    { key: game },
    h("h3", {}, h("a", { href: href("game", game) }, title)),
    h("p.variant", {}, kindName(kind)),
    h(
      "p.crowd",
      {},
      badge(count(players, "player")),
      h("span.when", {}, { running: "Under way", paused: "Paused" }[stage] ?? waiting),
    ),
    h("div.actions", {}, h("div.row", {}, action), problem(state.problem)),
  );
}

/** @param {Club} club */
function comingGames(club) {
  const state = local(`recurring ${club.club}`, {});
  /** @param {Recurring} game */
  const unschedule = ({ number, title }) =>
    confirmed(`Stop ${title} from recurring? A night that is already open stays.`) &&
    changeClub(club, "unschedule", { number });
  const soonestFirst = club.recurring.toSorted((a, b) => a.next_at.localeCompare(b.next_at));
  const rows = soonestFirst.map((game) =>
    h(
      "li.row.spread",
      { key: game.number },
      h(
        "div",
        {},
        h("b", {}, playerName(game.title)),
        detail(`${kindName(game.kind)} · ${game.when}`),
        h("small.when", {}, `Next: ${localTime(game.next_at)}, your time`),
      ),
      isManager(club) &&
        button(
          "Unschedule",
          attempt(state, () => unschedule(game)),
          {
            "aria-label": `Unschedule ${game.title}`,
          },
        ),
    ),
  );
  return panel(
    "Coming nights",
    rowList("Coming nights", rows, "No game recurs yet."),
    problem(state.problem),
  );
}

/** @param {Club} club */
function pastGames({ club, past }) {
  const state = local(`past ${club}`, { most: PAST_GAMES_AT_FIRST });
  const rows = past
    .slice(0, state.most)
    .map(({ game, title, kind, closed_at }) =>
      h(
        "li.row.spread",
        { key: game },
        h("div", {}, playerName(title), detail(`Closed ${localTime(closed_at ?? "")}`)),
        h("a", { href: href("game", game) }, kind === "cash" ? "Ledger" : "Standings"),
      ),
    );
  return panel(
    "Past games",
    rowList("Past games", rows, "None yet."),
    past.length > state.most && button("Show older games", () => (state.most = Infinity)),
  );
}

/** @param {Club} club */
function calendarPanel({ calendar }) {
  const ownRoot = new URL("..", apiUrl(""));
  const address = new URL(`.${calendar}`, sharedRoot(room.publicUrl, ownRoot.href));
  return panel(
    "Calendar",
    h("p.muted", {}, "Subscribe to this address in your calendar program. It is yours alone."),
    copyField("Calendar address", address.href),
    h("a", { href: new URL(`.${calendar}`, ownRoot).href, download: "" }, "Download the calendar"),
  );
}
