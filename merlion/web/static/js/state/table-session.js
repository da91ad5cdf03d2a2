/** @import {Command, GameEvents, Snapshot} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
/** @import {TableLog} from "./table-log.js" */
/** @import {TableState} from "./table.js" */
import { commentOn } from "./commentary.js";
import { runKey, runName, titleOf } from "./runs.js";
import { applyEvent, isYetToDraw, owed, seatAt, tableFrom } from "./table.js";

const DOUBLED_FOLD_MS = 500;
/** These may name a table that the player has left, or has not yet been shown. */
const ANY_TABLE = ["table", "notice", "eliminated"];

/** @typedef {{move: "fold" | "call" | "draw", owed: number | null}} PreAction A fold checks if free. */

/** One run of a game that the player has open, to play or to watch. It outlasts a table move. */
export class TableSession {
  /** @type {{address: string, table: TableState | null} | null} A seated player's view of another table. */
  other = null;
  /** @type {number | null} The turn for which a move is on its way to the room. */
  answeredTurn = null;
  /** @type {PreAction | null} */
  preAction = null;
  /** @type {string[]} The cards picked for the draw that is under way. */
  discards = [];
  /** @type {(GameEvents["level"] & {at: number}) | null} */
  level = null;
  /** @type {GameEvents["eliminated"] | null} */
  elimination = null;
  /** @type {GameEvents["game_finished"] | null} */
  result = null;
  /** A league has no seat to show this on. */
  isSittingOut = false;
  /** True once the game is known to end with the hand in play. */
  isEnding = false;
  /** True from a lost connection until the room next sends the table. */
  isStale = false;

  /** @type {{table: TableState, at: number} | null} The table as its latest hand ended. */
  #lastHand = null;
  #foldedAt = -Infinity;
  #send;

  /**
   * @param {Snapshot} snapshot
   * @param {(command: Command) => Promise<any>} send
   * @param {TableLog} log
   */
  constructor(snapshot, send, log) {
    this.log = log;
    this.game = snapshot.game;
    this.run = snapshot.run;
    this.key = runKey(snapshot);
    this.table = tableFrom(snapshot, performance.now());
    this.#send = send;
  }

  get own() {
    const row = seatAt(this.table, this.table.seat);
    return row?.state === "left" ? undefined : row;
  }

  /** True of a cash game or a match, whose one table has the game's own id. */
  get isSingleTable() {
    return this.table.table === this.game;
  }

  get name() {
    return this.isSingleTable ? titleOf(this.game) : runName(this);
  }

  get handEndedAt() {
    return this.#lastHand?.at ?? -Infinity;
  }

  /** The id of the hand in play, if the player was dealt into it. */
  get ownHand() {
    return this.table.cards.length && !this.result ? this.table.hand : null;
  }

  /** True from the end of the player's hand to the next deal, unless their cards are face up. */
  get hasCardsToShow() {
    const { hand, cards, pots } = this.table;
    const isPlayedOut = !hand && pots.length > 0 && !this.result && !this.isStale;
    return isPlayedOut && cards.length > 0 && this.own?.shown.length === 0;
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  handle(channel, event) {
    if (this.#followOtherTable(channel, event)) return;
    if (!ANY_TABLE.includes(channel) && ![null, this.table.table].includes(event.table)) return;
    const now = performance.now();
    if (channel === "table") this.#showTable(event);
    if (!this.result) applyEvent(this.table, channel, event, now);
    if (channel === "hand_finished")
      this.#lastHand = { table: structuredClone(this.table), at: now };
    if (channel === "hand_finished" || channel === "revealed") this.log.noteHand(this.table);
    // The room clears the seats before it says that a game has closed, which hides the showdown.
    if (channel === "game_finished" && this.isSingleTable && this.#lastHand)
      this.table = this.#lastHand.table;
    if (channel === "game_finished") this.result = event;
    if (this.own?.state === "away") this.table.sit_out_at_big_blind = false;
    if (channel === "notice" && event.topic === "sitting_out") this.isSittingOut = true;
    if (channel === "notice" && ["closed", "ending"].includes(event.topic)) this.isEnding = true;
    // A level is sent again whenever its clock stops or starts.
    if (channel !== "level" || event.level !== this.level?.level)
      this.addLines(commentOn(channel, event, this.table));
    if (channel === "level") this.level = { ...event, at: now };
    if (!isYetToDraw(this.table)) this.discards = [];
    this.#reviewPreAction(channel);
    const isOwnShowdown = ["shown", "hand_finished"].includes(channel) && this.own?.shown.length;
    if (this.table.turn || isOwnShowdown || !this.own || this.result) this.stopLooking();
  }

  /** Go back to the player's own table, as their turn, their showdown and their exit do too. */
  stopLooking() {
    if (!this.other) return;
    this.other = null;
    this.#send({ cmd: "unwatch", game: this.game, run: this.run }).catch(() => {});
  }

  /** @param {Line[]} lines */
  addLines(lines) {
    this.log.add(lines);
  }

  disconnected() {
    this.isStale = true;
    this.table.turn = this.preAction = this.other = null;
  }

  /** @param {Command} command */
  send(command) {
    const isAboutHand = "turn" in command || "hand" in command;
    return this.#send({ ...command, table: isAboutHand ? this.table.table : this.key });
  }

  /** @param {Command} command It names the turn, so a doubled click cannot reach the next. */
  async act(command) {
    const { turn } = this.table;
    if (!turn) return;
    this.answeredTurn = turn.turn;
    await this.send({ ...command, turn: turn.turn })
      .catch(unlessStale)
      .finally(() => (this.answeredTurn = null));
  }

  /** Swap the cards that are picked, or stand pat if there are none. */
  draw() {
    return this.act({ cmd: "draw", cards: this.discards });
  }

  /** @param {string} card */
  toggleDiscard(card) {
    const others = this.discards.filter((other) => other !== card);
    this.discards = others.length < this.discards.length ? others : [...others, card];
    this.preAction = null;
  }

  /** @param {"straddle" | "twice"} choice */
  async toggleChoice(choice) {
    const { on } = await this.send({ cmd: choice, on: !this.table[choice] });
    this.table[choice] = on;
  }

  /** @param {boolean} isAway */
  async setAway(isAway, isLeague = false) {
    await this.send({ cmd: isAway ? "sitout" : "back" });
    this.isSittingOut = isAway && isLeague;
    this.table.sit_out_at_big_blind = false;
  }

  async toggleSitOutAtBigBlind() {
    const isOn = !this.table.sit_out_at_big_blind;
    await this.send(isOn ? { cmd: "sitout", at_big_blind: true } : { cmd: "back" });
    this.table.sit_out_at_big_blind = isOn;
  }

  /** @param {number | null} chips Null fills the stack. */
  async topUp(chips) {
    this.handle("topup", await this.send({ cmd: "topup", chips }));
  }

  /** Fold in a league, where the second half of a doubled click would land on the next hand. */
  async foldFast() {
    if (performance.now() - this.#foldedAt < DOUBLED_FOLD_MS) return;
    this.#foldedAt = performance.now();
    const { own, table } = this;
    await this.send({ cmd: "fold", hand: table.hand }).catch(unlessStale);
    // The old table says no more to us, and the next hand may be a moment coming.
    if (own) own.in_hand = false;
    Object.assign(table, { turn: null, next: null, clock: null });
  }

  /** @param {PreAction["move"]} move */
  togglePreAction(move) {
    const price = owed(this.table);
    const isOpen = move === "draw" ? isYetToDraw(this.table) : price !== null;
    this.preAction = isOpen && this.preAction?.move !== move ? { move, owed: price } : null;
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   * @returns True if the event belongs to the other table alone.
   */
  #followOtherTable(channel, event) {
    const { other } = this;
    if (!other || event.table !== other.address) return false;
    if (channel === "notice" && event.topic === "watch_ended") this.other = null;
    else if (channel === "table" && event.seat === null)
      other.table = tableFrom(event, performance.now());
    else if (ANY_TABLE.includes(channel)) return false;
    else if (other.table) applyEvent(other.table, channel, event, performance.now());
    return true;
  }

  /** @param {Snapshot} snapshot */
  #showTable(snapshot) {
    if (snapshot.seat !== null) this.elimination = null;
    if (snapshot.table !== this.table.table) this.stopLooking();
    // Someone who folds fast never hears how that hand ends.
    if (this.table.hand && snapshot.hand !== this.table.hand) this.log.noteHand(this.table);
    if (snapshot.hand !== this.table.hand || snapshot.round !== this.table.round)
      this.discards = [];
    this.table = tableFrom(snapshot, performance.now());
    this.result = null;
    this.isStale = false;
  }

  /** @param {keyof GameEvents} channel */
  #reviewPreAction(channel) {
    const { preAction, table } = this;
    if (!preAction) return;
    const price = table.turn?.call ?? owed(table);
    const isOpen = preAction.move === "draw" ? isYetToDraw(table) : price !== null;
    const isNewRound = ["table", "board", "hand_started"].includes(channel) || !isOpen;
    if (isNewRound || (preAction.move === "call" && price !== preAction.owed))
      this.preAction = null;
    else if (table.turn) {
      this.preAction = null;
      const cmd = preAction.move === "fold" && price ? "fold" : "call";
      // If this fails, the turn is still open and its buttons are on view.
      (preAction.move === "draw" ? this.draw() : this.act({ cmd })).catch(() => {});
    }
  }
}

/** @param {{code?: string}} refusal */
function unlessStale(refusal) {
  if (refusal.code !== "stale_turn") throw refusal;
}
