/** @import {Game, Standing, Standings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { h } from "../lib/dom.js";
import { chips, signed } from "../lib/format.js";
import { hasPassed } from "../lib/redraw.js";
import { go } from "../lib/router.js";
import { room } from "../state/room.js";
import { canWatch } from "./game-card.js";
import { ensureSignedIn } from "./sign-in.js";
import { attempt, bound, button, dataTable, local, panel, playerName, problem } from "./widgets.js";

const PAGE_SIZE = 20;
const SEARCH_ABOVE = 10;
export const REFRESH_MS = 3000;

/**
 * One page at a time, searched by the room, so that the size of the field costs the page nothing.
 * @param {string} game
 * @param {number} run
 * @param {Game} [listed] Any run of the game, unless it has closed.
 */
export function standingsPanel(game, run, listed) {
  const state = local(`standings ${game}:${run}`, {
    offset: 0,
    search: "",
    sought: "",
    typedAt: 0,
  });
  if (hasPassed(state.typedAt + 150)) state.sought = state.search;
  const { offset, sought: search } = state;
  const command = { cmd: "standings", game, run, offset, search, limit: PAGE_SIZE };
  /** @type {Answer<Standings>} */
  const { data: page, error } = room.queries.get(`standings ${game}:${run}`, command, REFRESH_MS);
  if (!page) return panel("Standings", problem(error?.message));

  const isScored = page.own !== undefined;
  const hasPrizes = page.standings.some((row) => row.prize);
  const hasBounties = page.standings.some((row) => row.bounties);
  const hasTables = page.standings.some((row) => row.table);
  const isOver = ["finished", "cancelled"].includes(page.state);
  const session = room.tables.get({ game, run });
  const ownTable = session?.own && session.table.table;
  const watch = (/** @type {{table: string} | {player: string}} */ which) =>
    attempt(state, async () => {
      await ensureSignedIn();
      await room.tables.watch({ game, run }, which);
      go("table", game, run);
    });

  /** @param {Standing} row */
  function cellsOf(row) {
    const { place, name, npc, stack, prize, bounty, bounties, score, hands, table } = row;
    const number = table?.split("/")[1];
    const isOpen = table && listed && canWatch(listed);
    const isFree = isOpen && !room.hasJoined({ game, run });
    const isOtherTable = isOpen && (isFree || (ownTable && table !== ownTable));
    const isOffline = row.connected === false && stack > 0 && !npc && !isOver;
    const player = isFree
      ? button(playerName(name), watch({ player: name }), {
          class: "link",
          "aria-label": `Follow ${name}`,
        })
      : playerName(name);
    return [
      place ? chips(place) : "–",
      [
        player,
        npc && h("small.muted", {}, " NPC"),
        isOffline && h("small.loss", {}, " offline"),
        bounty > 0 && stack > 0 && h("small.muted.line", {}, `Bounty ${chips(bounty)}`),
      ],
      ...(isScored
        ? [signed(score), chips(hands)]
        : [stack ? chips(stack) : "out", ...(hasPrizes ? [prize ? chips(prize) : ""] : [])]),
      ...(hasBounties ? [bounties ? chips(bounties) : ""] : []),
      ...(hasTables
        ? [
            isOtherTable
              ? button(number, watch({ table }), {
                  class: "link",
                  "aria-label": `Watch table ${number}`,
                })
              : number,
          ]
        : []),
    ];
  }

  const headings = [
    ">Place",
    "Player",
    ...(isScored ? [">Score", ">Hands"] : [">Stack", ...(hasPrizes ? [">Prize"] : [])]),
    ...(hasBounties ? [">Bounties won"] : []),
    ...(hasTables ? [">Table"] : []),
  ];
  const rows = page.standings.map((row) => ({
    key: row.name + row.npc,
    cells: cellsOf(row),
    isOwn: row.name === room.me?.name,
  }));
  const turnTo = (/** @type {number} */ start) => () => (state.offset = start);
  const last = Math.min(offset + PAGE_SIZE, page.found);
  const findMe = () => Object.assign(state, { search: room.me?.name ?? "", offset: 0 });
  return panel(
    "Standings",
    (page.total > SEARCH_ABOVE || Boolean(state.search)) &&
      h(
        "div.row",
        {},
        h("input", {
          ...bound(state, "search", () =>
            Object.assign(state, { offset: 0, typedAt: performance.now() }),
          ),
          type: "search",
          "aria-label": "Search players",
          placeholder: "Search players",
        }),
        Boolean(page.place) && page.total > PAGE_SIZE && button("Find me", findMe),
      ),
    problem(state.problem),
    rows.length
      ? dataTable("Standings", headings, rows)
      : h("p.muted", {}, search ? "Nobody has such a name." : "Nobody yet."),
    page.found > PAGE_SIZE &&
      h(
        "div.row.spread",
        {},
        button("Higher", turnTo(offset - PAGE_SIZE), { disabled: !offset }),
        button("Top", turnTo(0), { disabled: !offset }),
        h("span.muted", {}, `${chips(offset + 1)}–${chips(last)} of ${chips(page.found)}`),
        button("Bottom", turnTo(Math.floor((page.found - 1) / PAGE_SIZE) * PAGE_SIZE), {
          disabled: last >= page.found,
        }),
        button("Lower", turnTo(offset + PAGE_SIZE), { disabled: last >= page.found }),
      ),
  );
}
