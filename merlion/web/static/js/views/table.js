/** @import {Command} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
/** @import {TableState} from "../state/table.js" */
import { button, el, fill, problemLine } from "../dom.js";
import { gameTitle } from "../format.js";
import { seatAt } from "../state/table.js";
import { bettingControls } from "./betting.js";
import { chatView } from "./chat.js";
import { felt } from "./felt.js";
import { standingsView } from "./standings.js";

const DOUBLED_CLICK_MS = 500;

/**
 * The page for one table. Only the felt is redrawn at each event, so typing is never disturbed.
 * @param {Room} room
 * @param {TableState} table
 */
export function tableView(room, table) {
  const problem = problemLine();
  let lastFoldAt = -Infinity;
  /** @param {Command} command */
  async function send(command) {
    // In a league, the second half of a doubled click would land on the next hand's button.
    if (command.cmd === "fold" && room.isLeague(table.game)) {
      if (performance.now() - lastFoldAt < DOUBLED_CLICK_MS) return;
      lastFoldAt = performance.now();
    }
    const isAboutHand = "turn" in command || "hand" in command;
    await room.send({ ...command, table: isAboutHand ? table.table : table.game });
  }

  /** @param {boolean} isSittingOut A league has no seat to show it on. */
  async function setSittingOut(isSittingOut) {
    await send({ cmd: isSittingOut ? "sitout" : "back" });
    table.isSittingOut = isSittingOut && room.isLeague(table.game);
    room.onChange();
  }

  async function foldEarly() {
    const [own, foldedAt] = [seatAt(table, table.seat), lastFoldAt];
    await send({ cmd: "fold", hand: table.hand });
    // The old table says no more to us, and the next hand may be a moment coming.
    if (own && lastFoldAt !== foldedAt) own.in_hand = false;
    room.onChange();
  }

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} work
   */
  const tool = (label, work, className = "") =>
    button(label, () => problem.attempt(work), className);

  const title = el("h2");
  const isCash = table.table === table.game;
  const join = () => room.join(table.game, { run: table.run });
  const sit = tool(isCash ? "Take a seat" : "Enter", join, "primary");
  const back = tool("I'm back", () => setSittingOut(false), "primary");
  const sitOut = tool("Sit out", () => setSittingOut(true));
  const topUp = tool("Top up", () => send({ cmd: "topup" }).then(() => room.refresh()));
  const leave = tool("Leave", async () => {
    const isForfeit = table.seat !== null && !isCash && !room.isLeague(table.game);
    if (!isForfeit || confirm("Leaving forfeits your stack. Leave?")) await room.leave(table);
  });
  const toolbar = el("div", { className: "row" }, title, sit, back, sitOut, topUp, leave);
  const frame = el("div", { className: "felt-frame" });
  const status = el("p", { className: "muted" });
  const fastFold = tool("Fast fold", foldEarly);
  const idle = el(
    "div",
    { className: "controls" },
    el("div", { className: "moves" }, fastFold),
    status,
  );
  const controls = el("div", {}, idle);
  const chat = chatView((text) => send({ cmd: "say", text }));
  /** @type {TableState["turn"]} */
  let drawnTurn = null;

  /** @param {TableState} latest */
  function update(latest) {
    table = latest;
    const own = seatAt(table, table.seat);
    const isWaiting = !own && room.hasJoined(table.game);
    const isStaying = own !== undefined && own.state !== "leaving";
    title.textContent = `${table.table} · ${gameTitle(table)}`;
    const listed = room.games.find(({ id, run }) => id === table.game && run === table.run);
    sit.hidden = isStaying || isWaiting || !(isCash || (listed?.late_until && !own));
    const isAway = own?.state === "away" || table.isSittingOut;
    const isFacingBet = own?.in_hand && own.stack && table.seats.some((row) => row.bet > own.bet);
    back.hidden = !own || !isAway || (isCash && !own.stack && !own.in_hand);
    sitOut.hidden = !isStaying || isAway;
    fastFold.hidden = !isFacingBet || !room.isLeague(table.game);
    topUp.hidden = !isStaying || !isCash;
    leave.hidden = own?.state === "leaving";
    status.textContent = isWaiting ? "You are on the waiting list." : statusOf(table);
    fill(frame, felt(table));
    if (table.turn !== drawnTurn)
      fill(controls, table.turn ? bettingControls(table.turn, send) : idle);
    drawnTurn = table.turn;
    chat.add([]);
  }

  if (!isCash) {
    /** @param {string} player */
    const follow = (player) =>
      room.send({ cmd: "watch", game: table.game, run: table.run, player });
    chat.element.prepend(standingsView(room, () => ({ game: table.game, run: table.run }), follow));
  }
  const play = el("div", { className: "play-area" }, toolbar, problem.element, frame, controls);
  return {
    element: el("section", { className: "table" }, play, chat.element),
    update,
    addLines: chat.add,
  };
}

/** @param {TableState} table */
function statusOf(table) {
  const own = seatAt(table, table.seat);
  if (table.isOver) return "This run is over.";
  if (!own) return "You are watching.";
  if (table.isSittingOut) return "You are sitting out after this hand.";
  if (own.state === "leaving") return "You leave when this hand ends.";
  if (!own.stack && !table.hand && table.table === table.game)
    return "You are out of chips. Top up to play on.";
  if (own.state === "away")
    return own.stack || own.in_hand ? "You are sitting out." : "Top up to play on.";
  if (!table.hand && table.seats.filter((row) => row.state !== "away").length < 2)
    return "Waiting for an opponent.";
  return table.hand && !table.cards.length ? "You will be dealt in soon." : "";
}
