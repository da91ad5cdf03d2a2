/** A club's leaderboard, for the present season or a past one. */
/** @import {Club, Leaderboard, Season} from "../../protocol.js" */
/** @import {Answer} from "../../state/queries.js" */
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { chips, count } from "../../lib/format.js";
import { confirmed } from "../../lib/typing.js";
import { changeClub, isManager } from "../../state/clubs.js";
import { room } from "../../state/room.js";
import {
  attempt,
  bound,
  button,
  dataTable,
  field,
  local,
  netAmount,
  panel,
  playerName,
  problem,
  select,
  sentences,
} from "../widgets.js";

const REFRESH_MS = 20000;
const HEADINGS = [">#", "Player", ">Points", ">Played", ">Wins", ">Prizes", ">Cash net"];

/** @param {Club} club */
export function seasonSection(club) {
  const state = local(`season ${club.club}`, { number: 0 });
  const command = { cmd: "season", club: club.club, number: state.number || undefined };
  /** @type {Answer<Leaderboard>} */
  const { data, error } = room.queries.get(`season ${club.club}`, command, REFRESH_MS);
  if (!data) return problem(error?.message);
  const { season, seasons, standings } = data;
  const rows = standings.map((row) => ({
    key: row.name,
    cells: [
      chips(row.place),
      playerName(row.name),
      row.points.toLocaleString("en-US", { maximumFractionDigits: 2 }),
      ...[row.tournaments, row.wins, row.prizes].map(chips),
      row.cash_games ? netAmount(row.cash_net) : "",
    ],
    isOwn: row.name === room.me?.name,
  }));
  const names = Object.fromEntries(seasons.map(({ number, name }) => [number, name]));
  const choose = (/** @type {string} */ number) => (state.number = Number(number));
  const route = `clubs/${club.club}/season.csv?number=${season.number}`;
  const save = () => download(route, room.token, `${club.name} ${season.name}.csv`);
  const board = panel(
    "Leaderboard",
    field("Season", select(names, `${state.number || season.number}`, choose)),
    h("p.muted", {}, datesOf(season, club.settings.timezone)),
    rows.length
      ? [
          dataTable("Leaderboard", HEADINGS, rows),
          h("div.row", {}, button("Download CSV", attempt(state, save))),
        ]
      : h("p.muted", {}, "No game has counted in this season."),
    problem(state.problem),
  );
  return h(
    "div.columns",
    {},
    h("div", {}, board),
    h(
      "div",
      {},
      panel("Rules", sentences(rulesOf(data))),
      isManager(club) && newSeasonPanel(club, () => (state.number = 0)),
    ),
  );
}

/**
 * @param {Season} season
 * @param {string} timeZone
 */
function datesOf({ starts_at, ends_at }, timeZone) {
  const dates = new Intl.DateTimeFormat([], { dateStyle: "medium", timeZone });
  const start = new Date(starts_at);
  if (!ends_at) return `From ${dates.format(start)}, until a manager starts another`;
  // It ends at the first moment of the next season.
  return dates.formatRange(start, Math.max(Number(start), Date.parse(ends_at) - 1));
}

/** @param {Leaderboard} leaderboard */
function rulesOf({ points, best }) {
  return [
    points.length
      ? `A tournament's points, by place: ${points.join(", ")}.`
      : "A tournament gives 10 × √(entrants ÷ place) points.",
    best ? `Only each player's best ${count(best, "result")} will count.` : "Every result counts.",
    "Players are ranked by points, then wins, then cash net.",
    "Computer players are left out, and a tournament needs two people to count.",
  ];
}

/**
 * @param {Club} club
 * @param {() => void} showPresent
 */
function newSeasonPanel(club, showPresent) {
  const state = local(`new season ${club.club}`, { name: "" });
  async function start() {
    const warning =
      "End the present season now? Its leaderboard is kept, and cannot be reopened. Seasons then " +
      "end only by hand, until an owner sets a length again.";
    if (!confirmed(warning)) return;
    await changeClub(club, "newseason", { name: state.name });
    state.name = "";
    showPresent();
  }
  return panel(
    "New season",
    h(
      "form.stack-of",
      { onsubmit: attempt(state, start) },
      field("Its name (optional)", h("input", bound(state, "name"))),
      h("button", {}, "Start a new season"),
      problem(state.problem),
    ),
  );
}
