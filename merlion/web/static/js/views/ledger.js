/** @import {Correction, Ledger} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { chips, localTime, signed } from "../lib/format.js";
import { room } from "../state/room.js";
import { REFRESH_MS } from "./standings.js";
import {
  attempt,
  button,
  dataTable,
  local,
  netAmount,
  panel,
  playerName,
  problem,
} from "./widgets.js";

/**
 * Who is up and down at a cash table.
 * @param {string} game
 */
export function ledgerPanel(game) {
  const state = local(`ledger ${game}`, {});
  /** @type {Answer<Ledger>} */
  const { data, error } = room.queries.get(`ledger ${game}`, { cmd: "ledger", game }, REFRESH_MS);
  if (!data) return panel("Ledger", problem(error?.message));
  if (!data.rows.length) return panel("Ledger", h("p.muted", {}, "Nobody has bought in."));
  const rows = data.rows.map(({ name, bought_in, cashed_out, stack, net, is_player }) => ({
    key: name + is_player,
    cells: [
      is_player ? playerName(name) : h("i", {}, name),
      ...[bought_in, cashed_out, stack].map((amount) => (is_player ? chips(amount) : "")),
      netAmount(net),
    ],
    isOwn: is_player && name === room.me?.name,
  }));
  const save = () => download(`games/${game}/ledger.csv`, room.token, `ledger-${game}.csv`);
  return panel(
    "Ledger",
    dataTable("Ledger", ["Player", ">Bought in", ">Cashed out", ">Stack", ">Net"], rows),
    data.corrections.length > 0 &&
      h("ul.hint", { "aria-label": "Corrections" }, data.corrections.map(correctionLine)),
    h(
      "div.row.spread",
      {},
      h(
        "p.hint",
        {},
        data.own_chips && "In the table's own chips. ",
        data.is_open && "Stacks are as of the last finished hand.",
      ),
      button("Download CSV", attempt(state, save)),
    ),
    problem(state.problem),
  );
}

/** @param {Correction} correction */
function correctionLine({ time, host, name, chips: amount }) {
  return h(
    "li",
    {},
    `${localTime(time)}: `,
    playerName(host),
    " corrected ",
    playerName(name),
    ` by ${signed(amount)}.`,
  );
}
