/** @import {Finish, PastHand} from "../protocol.js" */
import { apiUrl } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { chips, localTime, ordinal, signed } from "../lib/format.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { cardRow } from "./cards.js";
import { resultsGraph } from "./graph.js";
import {
  attempt,
  bound,
  button,
  dataTable,
  field,
  figures,
  local,
  panel,
  problem,
} from "./widgets.js";

const PAGE_SIZE = 15;
const REFRESH_MS = 20000;

export function historyPage() {
  const state = local("history", { game: "" });
  const game = state.game || null;
  const stats = room.queries.get("stats", { cmd: "stats", game }, REFRESH_MS).data;
  const totals =
    room.queries.get("graph", { cmd: "graph", game }, REFRESH_MS).data?.big_blinds ?? [];
  const games = [...new Set(room.games.map(({ id }) => id))];
  const percent = (/** @type {number | null} */ figure) =>
    figure === null ? "–" : `${figure.toFixed(1)}%`;
  return h(
    "div.page",
    {},
    h(
      "div.row.spread",
      {},
      h("h1", {}, "Your history"),
      field(
        "Statistics for",
        h(
          "select",
          bound(state, "game"),
          h("option", { value: "" }, "All games"),
          games.map((id) => h("option", { value: id }, id)),
        ),
      ),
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
    h("div.columns", {}, hands(), h("div", {}, finishes(), downloads())),
  );
}

/** @param {PastHand} hand */
export function netOf({ seats, seat }) {
  const own = seats.filter((row) => row.seat === seat)[0];
  const net = own.stack - own.starting_stack;
  return h("span", { class: net > 0 ? "gain" : net < 0 && "loss" }, signed(net));
}

function hands() {
  const state = local("hands", { pages: /** @type {string[]} */ ([]) });
  const command = { cmd: "history", limit: PAGE_SIZE + 1, before: state.pages.at(-1) };
  const { data, error } = room.queries.get("hands", command, REFRESH_MS);
  /** @type {PastHand[]} */
  const found = data?.hands ?? [];
  const rows = found.slice(0, PAGE_SIZE).map((hand) => ({
    key: hand.hand,
    cells: [
      [
        h(
          "a",
          { href: href("hand", hand.hand), "aria-label": `Replay ${hand.game} #${hand.hand}` },
          `${hand.game} #${hand.hand}`,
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

function finishes() {
  /** @type {Finish[]} */
  const results =
    room.queries.get("results", { cmd: "results", limit: 20 }, REFRESH_MS).data?.results ?? [];
  const rows = results.map(({ game, run, place, players, prize }) => ({
    key: `${game}:${run}`,
    cells: [
      room.kindOf(game)
        ? h("a", { href: href("game", game, run) }, `${game} #${run}`)
        : `${game} #${run}`,
      place ? `${ordinal(place)} of ${chips(players)}` : "Not ranked",
      prize ? chips(prize) : "",
    ],
  }));
  return panel(
    "Tournaments and leagues",
    rows.length
      ? dataTable("Finishes", ["Game", "Place", ">Prize"], rows)
      : h("p.muted", {}, "None yet."),
  );
}

function downloads() {
  const state = local("downloads", {});
  /**
   * @param {string} format
   * @param {string} suffix
   */
  const download = (format, suffix) =>
    attempt(state, async () => {
      const headers = { Authorization: `Bearer ${room.token}` };
      const response = await fetch(apiUrl(`hands?format=${format}`), { headers }).catch(() => null);
      if (!response?.ok) throw new Error("The room's web server did not send the file. Try again.");
      const url = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), {
        href: url,
        download: `merlion-hands.${suffix}`,
      }).click();
      setTimeout(() => URL.revokeObjectURL(url), 60000);
    });
  return panel(
    "Download your hands",
    h(
      "div.row",
      {},
      button("For trackers", download("pokerstars", "txt")),
      button("As PHH", download("phh", "phhs")),
    ),
    problem(state.problem),
  );
}
