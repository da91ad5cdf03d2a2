/** @import {Child} from "../lib/dom.js" */
/** @import {WinningPart} from "../state/showdown.js" */
/** @import {TableState} from "../state/table.js" */
/** @import {DiscardPicker} from "./cards.js" */
/** @import {SeatExtras} from "./seat.js" */
import { h } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { memoize } from "../lib/memoize.js";
import { boardSize, isStud } from "../poker/rounds.js";
import { chancesAt } from "../state/chances.js";
import { winningParts, winnings } from "../state/showdown.js";
import { gatheredPots, seatAt } from "../state/table.js";
import { runningPart } from "../state/turn-clock.js";
import { caption } from "./caption.js";
import { cardRow } from "./cards.js";
import { amountAt, bigBlindUnit, chipStacks } from "./chips.js";
import { seatView } from "./seat.js";
import { spotVars } from "./seating.js";

/**
 * @typedef {object} FeltOptions
 * @property {Child} [corners] Buttons for the felt's free corners.
 * @property {DiscardPicker} [picker]
 * @property {(name: string) => Pick<SeatExtras, "bounty" | "said">} [extrasFor]
 */

/**
 * The oval, with the viewer's seat at the bottom.
 * @param {TableState} table
 * @param {FeltOptions} options
 */
export function felt(table, { corners, picker, extrasFor } = {}) {
  const chances = chancesAt(table);
  const extras = Object.fromEntries(
    table.seats.map(({ seat, name }) => [
      seat,
      { chance: chances?.get(seat), ...extrasFor?.(name) },
    ]),
  );
  const otherInputs = [bigBlindUnit(table), table.clock && runningPart(table.clock).isBank];
  const classes = [
    isStud(table.rules) && "stud",
    !boardSize(table.rules) && (table.board.length ? "common-card" : "boardless"),
    table.second_board.length > 0 && "two-boards",
    table.pots.length > 0 && "settled",
  ];
  return h(
    "div.felt-frame",
    { key: "felt" },
    h(
      "div.felt",
      { key: table.table, class: classes },
      keptContents(table, extras, picker, otherInputs),
      corners,
    ),
  );
}

/**
 * Most drawings leave the felt as it was, and it is most of their work. The last argument is all
 * else that it depends on.
 * @type {(...args: [...Parameters<typeof contents>, unknown]) => Child}
 */
const keptContents = memoize((table, extras, picker) => contents(table, extras, picker));

/**
 * @param {TableState} table
 * @param {Record<number, Pick<SeatExtras, "bounty" | "said" | "chance">>} extras By seat.
 * @param {DiscardPicker | undefined} picker
 */
function contents(table, extras, picker) {
  const winning = winningParts(table);
  const button = isStud(table.rules) ? null : table.button;
  const places = Array.from({ length: table.size }, (_, place) => {
    const number = (((table.seat ?? 1) - 1 + place) % table.size) + 1;
    const vars = spotVars(place, table.size, isStud(table.rules));
    return { number, row: seatAt(table, number), vars };
  });
  const seats = places.map(({ number, row, vars }) => {
    const dealer =
      number === button && h("span.dealer", { role: "img", "aria-label": "Button" }, "D");
    if (!row) return h("li.seat.empty", { key: number, vars }, h("div.plate", {}, "Empty", dealer));
    return seatView(table, row, { vars, dealer, winning, picker, ...extras[number] });
  });
  const bets = places.flatMap(({ number, row, vars }) =>
    row?.bet
      ? h(
          "div.bet",
          { key: `${number} ${row.bet}`, vars },
          chipStacks(row.bet),
          amountAt(table, row.bet, 1e5),
        )
      : [],
  );
  return [
    h("div.baize"),
    h(
      "div.middle",
      {},
      h("div.pots", {}, pots(table)),
      h("div.board", {}, table.board.length ? boards(table, winning) : headline(table)),
      caption(table, winning),
    ),
    h("ul.seats", { "aria-label": "Seats" }, seats),
    h("div.bets", { "aria-hidden": true }, bets),
    h("div.sliding", { "aria-hidden": true }, slidingChips(table, places)),
  ];
}

/**
 * A round's bets slide to the pot, and the pot to its winners. Each is seen only as it moves.
 * @param {TableState} table
 * @param {{number: number, vars: object}[]} places
 */
function slidingChips(table, places) {
  const { lastHand, gathered } = table;
  return places.flatMap(({ number, vars }) => {
    const [bet, won] = [gathered.bets[number], winnings(table, number)];
    const key = `${lastHand} ${number}`;
    return [
      ...(bet ? [h("div.to-pot", { key: `${key} ${gathered.round}`, vars }, chipStacks(bet))] : []),
      ...(won ? [h("div.to-winner", { key, vars }, chipStacks(won, 3))] : []),
    ];
  });
}

/**
 * In place of a board, this names a mix's game, and a round that no board would tell.
 * @param {TableState} table
 */
function headline({ hand, mix, rules, round, isNewVariant, bomb_pot }) {
  const roundName = !boardSize(rules) && rules.rounds.length > 1 && rules.rounds[round].name;
  const news = isNewVariant && !round ? "new game" : bomb_pot && "bomb pot";
  const lines = [mix.length > 0 && rules.title, news || roundName];
  return (
    hand &&
    h(
      "p.headline",
      { class: news && "announced" },
      lines.map((line) => line && h("span", {}, capitalized(line))),
    )
  );
}

/**
 * @param {TableState} table
 * @param {WinningPart[]} winning
 */
function boards({ board, second_board, lastHand }, winning) {
  const rows = [board, second_board].filter((cards) => cards.length);
  return rows.map((cards, index) =>
    h(
      "div",
      { role: "group", "aria-label": rows.length > 1 ? `Board ${index + 1}` : "Board" },
      cardRow(cards, {
        key: lastHand,
        winning: winning.filter((part) => part.board === index + 1),
      }),
    ),
  );
}

/** @param {TableState} table */
function pots(table) {
  const parts = table.hand ? gatheredPots(table) : table.pots.map((pot) => pot.amount);
  const inMiddle = parts.reduce((sum, amount) => sum + amount, 0);
  const total = table.hand ? table.pot : inMiddle;
  const [main, ...sides] = parts.map((amount) => amountAt(table, amount, 1e4));
  const listed = sides.length > 2 ? `${sides.length} side pots` : `Side ${sides.join(", ")}`;
  return [
    total > 0 &&
      h(
        "span.pot",
        {},
        table.hand && chipStacks(inMiddle, 3),
        h(
          "span",
          {},
          table.bomb_pot ? "Bomb pot " : "Pot ",
          h("b", {}, amountAt(table, total, 1e6)),
        ),
      ),
    sides.length > 0 &&
      h("span.side-pots", { title: sides.join(", ") }, `Main ${main} · ${listed}`),
  ];
}
