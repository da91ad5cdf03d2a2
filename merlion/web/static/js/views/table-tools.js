/** A table's tools are in its toolbar as far as they fit, and otherwise in its menu. */
/** @import {Child} from "../lib/dom.js" */
/** @import {Game} from "../protocol.js" */
/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { confirmed } from "../lib/typing.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { isHomeGame } from "../state/runs.js";
import { ownRequest } from "./game-card.js";
import { icon } from "./icons.js";
import { menu } from "./menu.js";
import { cardButton, offerButtons } from "./table-cards.js";
import { isAway, isBroke, isEnding, toolButton } from "./table-status.js";

/**
 * @param {TableSession} session
 * @param {Game | undefined} listed
 * @param {boolean} hasRoom
 */
export function tools(session, listed, hasRoom) {
  const { game, table, own, result, isSingleTable } = session;
  const isCash = listed?.kind === "cash";
  const isOpen = !result && !isEnding(session, listed);
  const isStaying = isOpen && own && own.state !== "leaving";
  const isPlaying = isStaying && !isAway(session) && !isBroke(session, listed);
  const hasBlinds = table.rules.forced_bets === "blinds";
  const hasLedger = isCash || (isSingleTable && isHomeGame(game));
  const hasOtherTables =
    listed?.kind === "tournament" && listed.spectators && listed.players_left > listed.seats;

  const tool = (/** @type {string} */ label, /** @type {() => unknown} */ work, props = {}) =>
    toolButton(session, label, work, { key: label, ...props });
  /**
   * @param {string} label
   * @param {"straddle" | "twice"} choice
   */
  const standingChoice = (label, choice) =>
    tool(label, () => session.toggleChoice(choice), { "aria-pressed": table[choice] });
  async function leave() {
    const isForfeit = own && !isSingleTable && listed?.kind !== "fastfold" && !result;
    if (!isForfeit || confirmed("Leaving forfeits your stack. Leave?"))
      await room.tables.leave(session);
  }

  /** @type {Child[]} */
  const frequent = [
    isOpen && listed && room.canDirect(game) && cardButton(session, "host", "Host"),
    isStaying && table.options.straddle && standingChoice("Straddle", "straddle"),
    isStaying && table.options.run_twice && standingChoice("Run twice", "twice"),
    isPlaying && tool("Sit out", () => session.setAway(true, listed?.kind === "fastfold")),
    isStaying && isCash && !ownRequest(listed) && cardButton(session, "top up", "Top up"),
    (!(result && isSingleTable) || isHomeGame(game)) &&
      h("a.button", { href: href("game", game, table.run) }, hasLedger ? "Ledger" : "Standings"),
    cardButton(session, "rules", "Rules"),
  ];
  /** @type {Child[]} */
  const rare = [
    isPlaying &&
      isCash &&
      hasBlinds &&
      tool("Sit out next big blind", () => session.toggleSitOutAtBigBlind(), {
        "aria-pressed": table.sit_out_at_big_blind,
      }),
    isOpen && hasOtherTables && cardButton(session, "tables", "Other tables"),
    hasBlinds &&
      tool("Amounts in big blinds", () => prefer({ inBigBlinds: !preferences.inBigBlinds }), {
        "aria-pressed": preferences.inBigBlinds,
      }),
    tool("Sounds", () => prefer({ sound: !preferences.sound }), {
      "aria-pressed": preferences.sound,
    }),
    h("a.button", { href: href("settings") }, "Bet sizes and settings"),
  ];
  const exit = (result || own?.state !== "leaving") && tool("Leave", leave);
  const menuItems = hasRoom ? rare : [...frequent, ...rare, exit];
  return h(
    "div.row.tools",
    {},
    isOpen && offerButtons(session, listed),
    ...(hasRoom ? [...frequent, exit] : []),
    menu(`table menu ${session.key}`, icon("menu"), "Table menu", menuItems),
  );
}
