/** @import {Connection} from "../connection.js" */
/** @import {Command, Game, Profile, TableEvents} from "../protocol.js" */
/** @import {Line} from "./commentary.js" */
/** @import {TableState} from "./table.js" */
import { Refusal } from "../connection.js";
import { commentOn } from "./commentary.js";
import { applyEvent, tableFrom } from "./table.js";

const TOKEN_KEY = "merlion.token";
const WATCHING_KEY = "merlion.watching";

/** All that the page knows, and all that it can ask of the room. It touches no element. */
export class Room {
  /** @type {"connecting" | "online" | "closed"} */
  status = "connecting";
  /** What the player should be told about the connection, or about a table that has gone. */
  news = "";
  /** @type {Profile | null} */
  me = null;
  /** @type {Game[]} */
  games = [];
  /** @type {Map<string, TableState>} */
  tables = new Map();

  /** @type {() => void} */
  onChange = () => {};
  /** @type {(table: string, lines: Line[]) => void} */
  onLines = () => {};

  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.onEvent = (channel, payload) => {
      if (channel === "welcome") this.#resume();
      else if (payload.table) this.#tableEvent(/** @type {keyof TableEvents} */ (channel), payload);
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

  /**
   * Take a seat, or watch from the waiting list.
   * @param {string} game
   * @param {number} [chips]
   */
  async join(game, chips) {
    const { waiting } = await this.send({ cmd: "join", game, chips });
    if (waiting) await this.send({ cmd: "watch", game });
    await this.refresh();
  }

  /** @param {TableState} table */
  async leave({ game, table, seat }) {
    if (seat !== null || this.me?.games.includes(game)) await this.send({ cmd: "leave", game });
    if (seat === null) {
      await this.send({ cmd: "unwatch", game });
      this.#close(table);
    }
  }

  async #resume() {
    const token = localStorage.getItem(TOKEN_KEY);
    const watching = JSON.parse(sessionStorage.getItem(WATCHING_KEY) ?? "[]");
    const stale = new Set(this.tables.values());
    try {
      if (token) {
        await this.signIn({ cmd: "resume", token });
        await Promise.allSettled(
          watching.map((/** @type {string} */ game) => this.send({ cmd: "watch", game })),
        );
        // Every snapshot has come by the time that this is answered.
        await this.refresh();
      }
      this.news = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "bad_credentials") return this.#giveUp(error);
      localStorage.removeItem(TOKEN_KEY);
      this.me = null;
      this.news = "";
    }
    for (const table of this.tables.values()) if (stale.has(table)) this.tables.delete(table.table);
    this.status = "online";
    this.onChange();
  }

  /** @param {Refusal} refusal */
  #giveUp(refusal) {
    this.news = `Could not sign in. ${refusal.message} Reload the page to try again.`;
    this.onChange();
  }

  /**
   * @param {keyof TableEvents} channel
   * @param {any} event
   */
  #tableEvent(channel, event) {
    if (channel === "table") {
      this.tables.set(event.table, tableFrom(event));
      this.#rememberWatching();
      if (event.seat !== null && this.status === "online") this.refresh();
    }
    const table = this.tables.get(event.table);
    if (!table) return;
    applyEvent(table, channel, event);
    this.onChange();
    this.onLines(table.table, commentOn(channel, event));
    if (channel === "seat" && event.seat === table.seat) {
      if (event.state === "left") {
        this.news = `You have left ${table.table}, and your chips are back in your bankroll.`;
        this.#close(table.table);
      } else this.refresh();
    }
  }

  /** @param {string} table */
  #close(table) {
    this.tables.delete(table);
    this.#rememberWatching();
    this.onChange();
    this.refresh();
  }

  #rememberWatching() {
    const watched = [...this.tables.values()].filter((table) => table.seat === null);
    sessionStorage.setItem(WATCHING_KEY, JSON.stringify(watched.map((table) => table.game)));
  }
}
