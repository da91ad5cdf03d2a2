/** @import {Command, GameEvents, Snapshot} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
import { commentOn } from "./commentary.js";
import { applyEvent, owed, seatAt, tableFrom } from "./table.js";

const LINES_KEPT = 150;
const DOUBLED_FOLD_MS = 500;

/** @typedef {{move: "fold" | "call", owed: number}} Advance A fold checks if that is free. */

/** The player's time at one game, as a player or a watcher. It outlasts a move to another table. */
export class Sitting {
  /** @type {(Line & {id: number})[]} */
  log = [];
  /** @type {Advance | null} */
  advance = null;
  /** @type {(GameEvents["level"] & {at: number}) | null} */
  level = null;
  /** @type {GameEvents["eliminated"] | null} */
  elimination = null;
  /** @type {GameEvents["game_finished"] | null} */
  result = null;
  /** False once the player is out of this run with no re-entry left. */
  mayEnter = true;
  /** A league has no seat to show this on. */
  isSittingOut = false;

  #linesAdded = 0;
  #foldedAt = -Infinity;
  #send;

  /**
   * @param {Snapshot} snapshot
   * @param {(command: Command) => Promise<unknown>} send
   */
  constructor(snapshot, send) {
    this.game = snapshot.game;
    this.table = tableFrom(snapshot);
    this.#send = send;
  }

  get own() {
    const row = seatAt(this.table, this.table.seat);
    return row?.state === "left" ? undefined : row;
  }

  /** A cash game or a match, whose one table has the game's own id. */
  get isRing() {
    return this.table.table === this.game;
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  hear(channel, event) {
    if (channel === "table") this.#sitAt(event);
    // A notice of a move already names the new table.
    else if (channel !== "notice" && ![null, this.table.table].includes(event.table)) return;
    // Once it is over, the winner stays on view.
    if (!this.result) applyEvent(this.table, channel, event);
    if (channel === "level") this.level = { ...event, at: performance.now() };
    if (channel === "game_finished") this.result = event;
    if (channel === "notice" && event.topic === "sitting_out") this.isSittingOut = true;
    const lines = commentOn(channel, event).map((line) => ({ ...line, id: this.#linesAdded++ }));
    this.log = [...this.log, ...lines].slice(-LINES_KEPT);
    this.#reviewAdvance(channel);
  }

  /** @param {Command} command */
  send(command) {
    const isAboutHand = "turn" in command || "hand" in command;
    return this.#send({ ...command, table: isAboutHand ? this.table.table : this.game });
  }

  /** @param {Command} command It names the turn, so a doubled click cannot reach the next. */
  async act(command) {
    const { turn } = this.table;
    if (turn) await this.send({ ...command, turn: turn.turn }).catch(unlessStale);
  }

  /** In a league, where the second half of a doubled click would land on the next hand. */
  async foldFast() {
    if (performance.now() - this.#foldedAt < DOUBLED_FOLD_MS) return;
    this.#foldedAt = performance.now();
    const { own, table } = this;
    await this.send({ cmd: "fold", hand: table.hand }).catch(unlessStale);
    // The old table says no more to us, and the next hand may be a moment coming.
    if (own) own.in_hand = false;
    Object.assign(table, { turn: null, next: null, clock: null });
  }

  /** @param {Advance["move"]} move */
  toggleAdvance(move) {
    const price = owed(this.table);
    this.advance = price === null || this.advance?.move === move ? null : { move, owed: price };
  }

  /** @param {Snapshot} snapshot */
  #sitAt(snapshot) {
    if (snapshot.seat !== null || snapshot.run !== this.table.run) this.elimination = null;
    this.mayEnter ||= snapshot.run !== this.table.run;
    this.table = tableFrom(snapshot);
    this.result = null;
  }

  /** @param {keyof GameEvents} channel */
  #reviewAdvance(channel) {
    const { advance, table } = this;
    if (!advance) return;
    const price = table.turn?.call ?? owed(table);
    const isNewRound = ["table", "board", "hand_started"].includes(channel) || price === null;
    if (isNewRound || (advance.move === "call" && price !== advance.owed)) this.advance = null;
    else if (table.turn) {
      this.advance = null;
      // If this fails, the turn is still open and its buttons are on view.
      this.act({ cmd: advance.move === "fold" && price ? "fold" : "call" }).catch(() => {});
    }
  }
}

/** @param {{code?: string}} refusal */
function unlessStale(refusal) {
  if (refusal.code !== "stale_turn") throw refusal;
}
