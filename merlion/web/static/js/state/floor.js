/** @import {Command, GameEvents} from "../protocol.js" */
/** @import {Room} from "./room.js" */
import { storageKey } from "../lib/address.js";
import { chips, ordinal } from "../lib/format.js";
import { recall, remember } from "../lib/storage.js";
import { Playback } from "./playback.js";
import { Sitting } from "./sitting.js";

const WATCHING_KEY = storageKey("watching");
const LAST_HAND_ON_VIEW_MS = 4000;
const MOVES = ["table_broke", "balance", "final_table"];
const HEADLINES = [...MOVES, "cancelled", "withdrawn", "removed", "closed", "buy_in_failed"];

/** The games that the player has open, and their events. */
export class Floor {
  /** @type {Map<string, Sitting>} By game. */
  sittings = new Map();
  /** @type {(game: string) => void} Called when the player gets a seat in a game not yet open. */
  onSeated = () => {};

  /** @type {Map<string, Playback>} */
  #playbacks = new Map();
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  hear(channel, event) {
    const playback = event.table && this.#playbacks.get(event.game);
    if (playback) playback.add(channel, event);
    else this.#deliver(channel, event);
  }

  /**
   * @param {string} game
   * @param {{run?: number, player?: string, table?: string}} which
   */
  async watch(game, which = {}) {
    if (this.#room.kindOf(game) === "fastfold" && !this.#playbacks.has(game)) {
      this.#playbacks.set(game, new Playback((channel, event) => this.#deliver(channel, event)));
    }
    await this.#room.send({ cmd: "watch", game, ...which }).catch((refusal) => {
      this.#stopPlayback(game);
      throw refusal;
    });
  }

  /** @param {string} game A league, whose first hand may be a while coming. */
  isAwaitingPlayback(game) {
    return this.#playbacks.has(game) && !this.sittings.has(game);
  }

  /** @param {string} game */
  async unwatch(game) {
    // A run that has ended has no watchers, so this may be refused.
    await this.#room.send({ cmd: "unwatch", game }).catch(() => {});
    this.close(game);
  }

  /**
   * Take a seat or enter a run. On a waiting list, watch meanwhile.
   * @param {string} game
   * @param {{run?: number, chips?: number}} terms
   */
  async join(game, terms = {}) {
    this.#stopPlayback(game);
    const reply = await this.#room.send({ cmd: "join", game, ...terms });
    if (reply.waiting) await this.watch(game);
    await this.#room.refresh();
    return reply;
  }

  /** @param {Sitting} sitting Leaving a tournament seat forfeits it, so ask the player first. */
  async leave({ game, own, isRing, result }) {
    const isLeague = this.#room.kindOf(game) === "fastfold";
    // A tournament's watcher may have entered its next run, and must not leave that.
    const isIn = own || (this.#room.hasJoined(game) && (isRing || isLeague));
    if (isIn && !result) await this.#room.send({ cmd: "leave", game, confirm: true });
    if (own && !isLeague && !result) return;
    await this.unwatch(game);
  }

  /** After signing in again: watch what was being watched, and drop whatever has gone. */
  async restore(/** @type {() => Promise<void>} */ signIn) {
    const stale = new Set([...this.sittings.values()].map((sitting) => sitting.table));
    /** @type {{game: string, run: number, table?: string}[]} */
    const watches = recall("sessionStorage", WATCHING_KEY) ?? [];
    await signIn();
    const watchAgain = (/** @type {typeof watches[0]} */ { game, run, table }) =>
      this.watch(game, { run, table }).catch(() => this.watch(game, { run }));
    if (this.#room.me) await Promise.allSettled(watches.map(watchAgain));
    // Every snapshot has come by the time that this is answered.
    await this.#room.refresh();
    for (const { game, table, result } of [...this.sittings.values()]) {
      // A league sends nothing to someone who is between hands, or sitting out.
      const isInLeague = this.#room.kindOf(game) === "fastfold" && this.#room.hasJoined(game);
      if (!stale.has(table) || result || isInLeague || this.#playbacks.has(game)) continue;
      if (table.seat !== null && table.table === game) {
        this.#room.announce(`Your seat at ${game} has gone, and its chips are in your bankroll.`);
      }
      this.close(game);
    }
  }

  /** @param {string} game */
  close(game) {
    this.sittings.delete(game);
    this.#stopPlayback(game);
    this.#rememberWatching();
    this.#room.refresh();
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  #deliver(channel, event) {
    const room = this.#room;
    const known = this.sittings.get(event.game);
    const isNewRun = known?.table.run !== event.run;
    const hadSeat = known?.own?.seat ?? null;
    if (channel === "table" && !known) {
      const send = (/** @type {Command} */ command) => room.send(command);
      this.sittings.set(event.game, new Sitting(event, send));
    } else known?.hear(channel, event);

    if (channel === "table") this.#rememberWatching();
    if (channel === "table" && event.seat !== null && hadSeat === null) {
      room.refresh();
      if (room.status === "online" && (isNewRun || known?.isRing)) this.onSeated(event.game);
    } else if (channel === "seat" && known?.isRing && event.seat === hadSeat) {
      if (event.state === "left") this.close(event.game);
      else room.refresh();
    } else if (channel === "notice") this.#noticed(event);
    else if (channel === "eliminated" && event.name === room.me?.name) this.#wentOut(event);
    else if (channel === "game_finished") this.#finished(event);
  }

  /** @param {GameEvents["notice"] & {game: string}} notice */
  #noticed({ game, topic, text }) {
    if (HEADLINES.includes(topic ?? ""))
      this.#room.announce(MOVES.includes(topic ?? "") ? `${game}: ${text}` : text);
    if (topic === "removed" || topic === "closed") this.close(game);
    if (topic === "paused" || topic === "started") this.#room.queries.expire();
  }

  /** @param {GameEvents["eliminated"] & {run: number}} event Someone who is out sees how it ends. */
  #wentOut(event) {
    const { game, run } = event;
    const sitting = this.sittings.get(game);
    if (sitting) Object.assign(sitting, { elimination: event, mayEnter: event.can_re_enter });
    else this.#room.announce(`You are out of ${game} in ${ordinal(event.place)} place.`);
    this.#room.refresh();
    setTimeout(() => {
      if (this.#room.hasJoined(game) || !sitting || sitting.result) return;
      // It may be over by now.
      if (this.sittings.has(game)) this.watch(game, { run }).catch(() => {});
    }, LAST_HAND_ON_VIEW_MS);
  }

  /** @param {GameEvents["game_finished"]} event */
  #finished({ game, place, prize, state }) {
    this.#stopPlayback(game);
    if (state === "cancelled" || this.sittings.get(game)?.isRing) this.close(game);
    else if (place && !this.sittings.has(game)) {
      const won = prize ? `, and won ${chips(prize)}` : "";
      this.#room.announce(`${game} is over. You finished ${ordinal(place)}${won}.`);
    }
    this.#rememberWatching();
    this.#room.refresh();
  }

  /** @param {string} game */
  #stopPlayback(game) {
    this.#playbacks.get(game)?.stop();
    this.#playbacks.delete(game);
  }

  #rememberWatching() {
    const watched = [...this.sittings.values()].filter(({ own, result }) => !own && !result);
    const watches = watched.map(({ table: { game, run, table } }) => ({ game, run, table }));
    remember("sessionStorage", WATCHING_KEY, watches);
  }
}
