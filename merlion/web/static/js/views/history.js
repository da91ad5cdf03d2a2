/** @import {Finish, Home, PastHand} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { chips, localTime, ordinal, signed } from "../lib/format.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { isHomeGame, runName, titleOf } from "../state/runs.js";
import { cardRow } from "./cards.js";
import { resultsGraph } from "./graph.js";
import {
  attempt,
  button,
  dataTable,
  field,
  figures,
  local,
  netAmount,
  panel,
  problem,
  select,
} from "./widgets.js";

const PAGE_SIZE = 15;
const REFRESH_MS = 20000;
const MOST_RESULTS = 100;

/** @param {string | null} game The only one to show. */
export function historyPage(game) {
  const homes = room.homes().data?.games ?? [];
  const stats = room.queries.get("stats", { cmd: "stats", game }, REFRESH_MS).data;
  const totals =
    room.queries.get("graph", { cmd: "graph", game }, REFRESH_MS).data?.big_blinds ?? [];
  const titles = Object.fromEntries([
    ["", "All games"],
    ...homes.map((home) => [home.game, datedTitle(home)]),
    ...room.games.map(({ id, title }) => [id, title]),
  ]);
  // The address is replaced, so that a reload keeps the choice, and the menu keeps the focus.
  const choose = (/** @type {string} */ id) =>
    history.replaceState(null, "", id ? href("history", id) : href("history"));
  const percent = (/** @type {number | null} */ figure) =>
    figure === null ? "–" : `${figure.toFixed(1)}%`;
  return h(
    "div.page",
    {},
    h(
      "div.row.spread.wrap",
      {},
      h("h1", {}, "Your history"),
      field("Show", select(titles, game ?? "", choose)),
    ),
    stats &&
      figures(
        ["Hands", chips(stats.hands)],
        [
          "Big blinds per 100",
          stats.bb_per_100 === null ? "–" : signed(Math.round(stats.bb_per_100)),
        ],
        ["Entered the pot", percent(stats.vpip)],
        ["Raised pre-flop", percent(stats.pfr)],
        ["Aggression", stats.aggression?.toFixed(2) ?? "–"],
        ["Showdowns won", `${chips(stats.showdowns_won)} of ${chips(stats.showdowns)}`],
      ),
    totals.length > 0 && panel("Results", resultsGraph(totals)),
    h(
      "div.columns",
      {},
      hands(game),
      h(
        "div",
        {},
        homeGames(homes.filter((home) => !game || home.game === game)),
        finishes(game),
        downloads(game),
      ),
    ),
  );
}

/** @param {PastHand} hand */
const handName = ({ game, hand }) => `${titleOf(game)} #${hand}`;

/** @param {PastHand} hand */
export function netOf({ seats, seat }) {
  const own = seats.filter((row) => row.seat === seat)[0];
  return netAmount(own.stack - own.starting_stack);
}

/** @param {string | null} game */
function hands(game) {
  const state = local(`hands ${game}`, { pages: /** @type {string[]} */ ([]) });
  const command = { cmd: "history", game, limit: PAGE_SIZE + 1, before: state.pages.at(-1) };
  const { data, error } = room.queries.get("hands", command, REFRESH_MS);
  /** @type {PastHand[]} */
  const found = data?.hands ?? [];
  const rows = found.slice(0, PAGE_SIZE).map((hand) => ({
    key: hand.hand,
    cells: [
      [
        h(
          "a",
          { href: href("hand", hand.hand), "aria-label": `Replay ${handName(hand)}` },
          handName(hand),
        ),
        h("small.muted.line", {}, hand.rules.title),
        h("small.muted.line", {}, localTime(hand.finished_at)),
      ],
      cardRow(hand.cards),
      [hand.board, hand.second_board].map(
        (board, key) => board.length > 0 && cardRow(board, { key }),
      ),
      netOf(hand),
    ],
  }));
  return panel(
    "Hands",
    problem(error?.message),
    rows.length
      ? dataTable("Hands", ["Hand", "Cards", "Board", ">Result"], rows)
      : data && h("p.muted", {}, "You have not finished a hand yet."),
    (state.pages.length > 0 || found.length > PAGE_SIZE) &&
      h(
        "div.row.spread",
        {},
        button("Newer", () => state.pages.pop(), { disabled: !state.pages.length }),
        button("Older", () => state.pages.push(found[PAGE_SIZE - 1].hand), {
          disabled: found.length <= PAGE_SIZE,
        }),
      ),
  );
}

/** @param {string | null} only */
function finishes(only) {
  const command = { cmd: "results", limit: only ? MOST_RESULTS : 20 };
  /** @type {Finish[]} */
  const results = room.queries.get("results", command, REFRESH_MS).data?.results ?? [];
  const rows = results
    .filter(({ game }) => !only || game === only)
    .map(({ game, run, place, players, prize, bounties }) => ({
      key: `${game}:${run}`,
      cells: [
        room.kindOf(game) || isHomeGame(game)
          ? h("a", { href: href("game", game, run) }, runName({ game, run }))
          : runName({ game, run }),
        place ? `${ordinal(place)} of ${chips(players)}` : "Not ranked",
        prize + bounties ? chips(prize + bounties) : "",
      ],
    }));
  return panel(
    "Tournaments and leagues",
    rows.length
      ? dataTable("Finishes", ["Game", "Place", ">Won"], rows)
      : h("p.muted", {}, "None yet."),
  );
}

/** @param {Home} home Evenings often share a title, so a closed one has its date. */
const datedTitle = ({ title, closed_at }) =>
  closed_at ? `${title} (${localTime(closed_at)})` : title;

/** @param {Home[]} homes */
function homeGames(homes) {
  const rows = homes.map(({ game, title, kind, closed_at }) => ({
    key: game,
    cells: [
      h("a", { href: href("game", game) }, title),
      kind === "cash" ? "Cash" : "Tournament",
      closed_at ? localTime(closed_at) : "Open",
    ],
  }));
  const headings = ["Game", "Kind", ">Closed"];
  return rows.length > 0 && panel("Home games", dataTable("Home games", headings, rows));
}

/** @param {string | null} game */
function downloads(game) {
  const state = local("downloads", {});
  const only = game ? `&game=${encodeURIComponent(game)}` : "";
  /**
   * @param {string} format
   * @param {string} suffix
   */
  const save = (format, suffix) =>
    attempt(state, () =>
      download(`hands?format=${format}${only}`, room.token, `merlion-hands.${suffix}`),
    );
  return panel(
    "Download your hands",
    h(
      "div.row",
      {},
      button("For trackers", save("pokerstars", "txt")),
      button("As PHH", save("phh", "phhs")),
    ),
    problem(state.problem),
  );
}
