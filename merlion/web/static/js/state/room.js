/** @import {Connection} from "../connection.js" */
/** @import {Command, Game, GameEvents, Profile} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
/** @import {TableState} from "./table.js" */
import { Refusal } from "../connection.js";
import { commentOn, headlineOf } from "./commentary.js";
import { applyEvent, tableFrom } from "./table.js";

const TOKEN_KEY = "merlion.token";
const WATCHING_KEY = "merlion.watching";
const LAST_HAND_ON_VIEW_MS = 4000;

/** All that the page knows, and all that it can ask of the room. It touches no element. */
export class Room {
  /** @type {"connecting" | "online" | "closed"} */
  status = "connecting";
  /** What the player should be told, whichever page they are on. */
  news = "";
  /** @type {Profile | null} */
  me = null;
  /** @type {Game[]} */
  games = [];
  /** @type {Map<string, TableState>} By game, so that a move to another table keeps its tab. */
  tables = new Map();

  /** @type {() => void} */
  onChange = () => {};
  /** @type {(game: string, lines: Line[]) => void} */
  onLines = () => {};
  /** @type {(game: string) => void} Called when the player gets a seat in a game not yet open. */
  onSeated = () => {};

  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.onEvent = (channel, payload) => {
      if (channel === "welcome") this.#resume();
      else if (payload.game) this.#gameEvent(/** @type {keyof GameEvents} */ (channel), payload);
    };
    connection.onClose = (farewell) => {
      this.status = farewell === null ? "connecting" : "closed";
      this.news = farewell ?? "The connection was lost. Reconnecting…";
      for (const table of this.tables.values()) table.turn = null;
      this.onChange();
      if (farewell !== null && !this.me) this.connect();
    };
  }

  connect() {
    this.status = "connecting";
    this.news = "";
    this.#connection.open();
    this.onChange();
  }

  /** @param {Command} command */
  send(command) {
    return this.#connection.request(command);
  }

  /** @param {Command} command `guest`, `register`, `login` or `resume`. */
  async signIn(command) {
    const { token, ...profile } = await this.send(command);
    localStorage.setItem(TOKEN_KEY, token);
    this.me = profile;
    this.onChange();
    this.refresh();
  }

  async signOut() {
    await this.send({ cmd: "quit" });
    localStorage.removeItem(TOKEN_KEY);
    sessionStorage.removeItem(WATCHING_KEY);
    this.me = null;
    this.tables.clear();
  }

  /** Fetch the list of games and the bankroll. A failure leaves the last ones on view. */
  async refresh() {
    const [list, me] = await Promise.allSettled([
      this.send({ cmd: "list" }),
      this.send({ cmd: "me" }),
    ]);
    if (list.status === "fulfilled") this.games = list.value.games;
    if (me.status === "fulfilled") this.me = me.value;
    this.onChange();
  }

  /** @param {string} game */
  hasJoined(game) {
    return this.me?.games.includes(game) ?? false;
  }

  /** @param {string} game */
  isLeague(game) {
    return this.games.some(({ id, kind }) => id === game && kind === "fastfold");
  }

  /**
   * Take a seat or enter a tournament. On a waiting list, watch meanwhile.
   * @param {string} game
   * @param {{run?: number, chips?: number}} terms
   */
  async join(game, terms = {}) {
    const { waiting } = await this.send({ cmd: "join", game, ...terms });
    this.news = "";
    if (waiting) await this.send({ cmd: "watch", game });
    await this.refresh();
  }

  /** @param {TableState} table Leaving a tournament seat forfeits it, so ask the player first. */
  async leave({ game, table, seat, isOver }) {
    const hasSeat = seat !== null && !this.isLeague(game);
    // A tournament's watcher may have entered its next run, and must not leave that.
    const isWaiting = this.hasJoined(game) && (table === game || this.isLeague(game));
    if (hasSeat || (isWaiting && !isOver)) await this.send({ cmd: "leave", game, confirm: true });
    if (!hasSeat) {
      // A run that has ended has no watchers, so this may be refused.
      await this.send({ cmd: "unwatch", game }).catch(() => {});
      this.#close(game);
    }
  }

  async #resume() {
    const token = localStorage.getItem(TOKEN_KEY);
    /** @type {Command[]} */
    const watches = JSON.parse(sessionStorage.getItem(WATCHING_KEY) ?? "[]");
    const stale = new Set(this.tables.values());
    try {
      if (token) {
        await this.signIn({ cmd: "resume", token });
        await Promise.allSettled(watches.map((watch) => this.send(watch)));
        // Every snapshot has come by the time that this is answered.
        await this.refresh();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "bad_credentials") return this.#giveUp(error);
      localStorage.removeItem(TOKEN_KEY);
      this.me = null;
    }
    for (const table of this.tables.values()) if (stale.has(table)) this.tables.delete(table.game);
    this.news = "";
    this.status = "online";
    this.onChange();
  }

  /** @param {Refusal} refusal */
  #giveUp(refusal) {
    this.news = `Could not sign in. ${refusal.message} Reload the page to try again.`;
    this.onChange();
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  #gameEvent(channel, event) {
    if (channel === "table") this.#snapshot(event);
    const table = this.tables.get(event.game);
    const headline = headlineOf(channel, event, this.me?.name);
    if (headline) {
      this.news = headline;
      this.refresh();
    }
    // A notice of a move already names the new table.
    if (table && (channel === "notice" || [null, table.table].includes(event.table))) {
      const isOwnSeat = channel === "seat" && event.seat === table.seat;
      applyEvent(table, channel, event);
      this.onLines(table.game, commentOn(channel, event));
      if (isOwnSeat) this.#ownSeatChanged(table, event.state);
    }
    if (channel === "eliminated" && event.name === this.me?.name) this.#watchOn(event);
    this.onChange();
  }

  /** @param {GameEvents["table"]} snapshot */
  #snapshot(snapshot) {
    const before = this.tables.get(snapshot.game);
    this.tables.set(snapshot.game, tableFrom(snapshot));
    this.#rememberWatching();
    this.onChange();
    if (snapshot.seat !== null && (before?.seat ?? null) === null && this.status === "online") {
      this.refresh();
      if (!before) this.onSeated(snapshot.game);
    }
  }

  /**
   * @param {TableState} table
   * @param {string} state
   */
  #ownSeatChanged(table, state) {
    if (state === "left" && table.table === table.game) {
      this.news = `You have left ${table.game}, and your chips are back in your bankroll.`;
      this.#close(table.game);
    } else if (state === "left") table.seat = null;
    else this.refresh();
  }

  /** @param {{game: string, run: number}} event Someone who is out sees how it ends. */
  #watchOn({ game, run }) {
    setTimeout(() => {
      if (this.hasJoined(game) || !this.tables.has(game)) return;
      this.send({ cmd: "watch", game, run }).catch(() => {}); // It may be over by now.
    }, LAST_HAND_ON_VIEW_MS);
  }

  /** @param {string} game */
  #close(game) {
    this.tables.delete(game);
    this.#rememberWatching();
    this.onChange();
    this.refresh();
  }

  #rememberWatching() {
    const watched = [...this.tables.values()].filter((table) => table.seat === null);
    const watches = watched.map(({ game, run }) => ({ cmd: "watch", game, run }));
    sessionStorage.setItem(WATCHING_KEY, JSON.stringify(watches));
  }
}
