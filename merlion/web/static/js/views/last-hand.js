/** @import {HandSummary, TableLog} from "../state/table-log.js" */
import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { href } from "../lib/router.js";
import { cardRow } from "./cards.js";
import { logLine } from "./chat.js";
import { tableCard } from "./table-card.js";
import { playerName } from "./widgets.js";

/**
 * The card that shows the last hand, without leaving the table.
 * @param {TableLog} log
 * @param {HandSummary} summary
 * @param {() => void} close
 */
export function lastHandCard(log, { hand, boards, rows, isOwn }, close) {
  const players = rows.map(({ name, cards, won }) =>
    h(
      "li.row.spread",
      { key: name },
      h("span", {}, playerName(name), won > 0 && h("b.gain", {}, ` won ${chips(won)}`)),
      cardRow(cards),
    ),
  );
  return tableCard(
    "Last hand",
    close,
    h(
      "div.last-hand",
      { key: hand },
      boards.map((board) => h("div.row.spread", {}, h("span.muted", {}, "Board"), cardRow(board))),
      h("ul.stack-of", {}, players),
      isOwn && h("a.button", { href: href("hand", hand) }, `Replay hand ${hand}`),
      h(
        "div.commentary",
        {},
        log.linesOf(hand).map((line) => logLine(line, line.id)),
      ),
    ),
  );
}
