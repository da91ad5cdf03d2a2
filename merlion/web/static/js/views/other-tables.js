/** @import {Standings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { REFRESH_MS } from "./standings.js";
import { tableCard } from "./table-card.js";
import { attempt, button, local, playerName, problem } from "./widgets.js";

const LEADERS = 100;

/**
 * The card that lists a tournament's other tables, each with its chip leader.
 * @param {TableSession} session
 * @param {() => void} close
 */
export function otherTablesCard(session, close) {
  const { game, run, key } = session;
  const state = local(`other tables ${key}`, {});
  const command = { cmd: "standings", game, run, limit: LEADERS };
  /** @type {Answer<Standings>} */
  const { data, error } = room.queries.get(`leaders ${key}`, command, REFRESH_MS);
  const fromShortest = (data?.standings ?? []).toReversed();
  const leaders = new Map(fromShortest.flatMap((row) => (row.table ? [[row.table, row]] : [])));
  leaders.delete(session.table.table);
  const numberOf = (/** @type {string} */ table) => Number(table.split("/")[1]);
  const rows = [...leaders]
    .sort(([a], [b]) => numberOf(a) - numberOf(b))
    .map(([table, { name, stack }]) =>
      h(
        "li.row.spread",
        { key: table },
        h("span", {}, playerName(name), h("span.muted", {}, ` leads with ${chips(stack)}`)),
        button(
          `Table ${numberOf(table)}`,
          attempt(state, () => room.tables.watch(session, { table }).then(close)),
        ),
      ),
    );
  return tableCard(
    "Other tables",
    close,
    problem(state.problem || error?.message),
    h("ul.stack-of", {}, rows),
    h("a", { href: href("game", game, run) }, "Find a player in the standings"),
  );
}
