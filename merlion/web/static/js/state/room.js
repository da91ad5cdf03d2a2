/** @import {Command, Game, GameEvents, Info, Profile} from "../protocol.js" */
/** @import {Answer} from "./queries.js" */
import { socketUrl, storageKey } from "../lib/address.js";
import { Connection, Refusal } from "../lib/connection.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { Floor } from "./floor.js";
import { Queries } from "./queries.js";

const TOKEN_KEY = storageKey("token");
const NEWS_MS = 10000;
const QUIET_RECONNECT_MS = 1200;
const INFO_MS = 2500;

/** The connection, who is signed in, and the list of games. It touches no element. */
export class Room {
  /** @type {"connecting" | "reconnecting" | "online" | "closed"} */
  status = "connecting";
  /** Why it is closed. */
  farewell = "";
  /** @type {{text: string}[]} What the player should be told, whichever page they are on. */
  news = [];
  /** @type {Profile | null} */
  me = null;
  /** @type {string | null} */
  token = null;
  /** @type {Game[]} */
  games = [];
  floor = new Floor(this);
  queries = new Queries((command) => this.send(command));

  #connection = new Connection(socketUrl);
  #clockErrorMs = 0;
  #lostAt = 0;
  #isSigningOut = false;
  /** @type {Promise<void> | null} */
  #nextRefresh = null;

  constructor() {
    this.#connection.onEvent = (channel, payload) => {
      if (channel === "welcome") this.#welcomed(payload);
      else if (payload.game) this.floor.hear(/** @type {keyof GameEvents} */ (channel), payload);
      else if (channel === "notice") this.#noticed(payload);
      redraw();
    };
    this.#connection.onClose = (farewell) => {
      this.status = farewell === null ? "reconnecting" : "closed";
      this.farewell = farewell ?? "";
      this.#lostAt = performance.now();
      for (const { table } of this.floor.sittings.values()) table.turn = null;
      if (this.#isSigningOut) this.connect();
      this.#isSigningOut = false;
      redraw();
    };
  }

  /** The room drops a visitor who has not signed in for a while, which they need not hear of. */
  get isVisiblyOffline() {
    const isBrief = !this.me && performance.now() - this.#lostAt < QUIET_RECONNECT_MS;
    return this.status === "reconnecting" && !isBrief;
  }

  connect() {
    this.status = "connecting";
    this.#connection.open();
    redraw();
  }

  /** @param {Command} command */
  send(command) {
    return this.#connection.request(command);
  }

  /** @param {Command} command `guest`, `register`, `login`, `resume` or `password`. */
  async signIn(command) {
    const { token, ...profile } = await this.send(command);
    this.#setPlayer(profile, token);
    if (profile.needs_password)
      this.announce("That password worked once. Set your own in Settings.");
  }

  async signOut() {
    await this.send({ cmd: "logout" });
    this.#isSigningOut = true;
    this.#setPlayer(null, null);
    for (const game of [...this.floor.sittings.keys()]) this.floor.close(game);
  }

  /**
   * Fetch the games and the bankroll. Calls made together share one fetch, and a failure leaves
   * the last ones on view.
   */
  refresh() {
    this.#nextRefresh ??= new Promise((resolve) => setTimeout(resolve, 30)).then(async () => {
      this.#nextRefresh = null;
      const me =
        this.me && this.send({ cmd: "me" }).then((profile) => this.me && (this.me = profile));
      await Promise.allSettled([this.refreshGames(), me]);
      this.queries.expire();
      redraw();
    });
    return this.#nextRefresh;
  }

  async refreshGames() {
    this.games = (await this.send({ cmd: "list" })).games;
    redraw();
  }

  /**
   * @param {string} game
   * @returns {Answer<Info>}
   */
  info(game) {
    return this.queries.get(`info ${game}`, { cmd: "info", game }, INFO_MS);
  }

  /** @param {string} game Undefined for a home game, which is not listed. */
  kindOf(game) {
    return this.games.find(({ id }) => id === game)?.kind;
  }

  /** @param {string} game */
  hasJoined(game) {
    return this.me?.games.includes(game) ?? false;
  }

  /** @param {string} moment By the room's clock, in case this device's is wrong. */
  secondsUntil(moment) {
    return (Date.parse(moment) - Date.now() + this.#clockErrorMs) / 1000;
  }

  /** @param {string} text */
  announce(text) {
    const item = { text };
    this.news = [...this.news.filter((other) => other.text !== text).slice(-2), item];
    setTimeout(() => this.dismiss(item), NEWS_MS);
  }

  /** @param {{text: string}} item */
  dismiss(item) {
    this.news = this.news.filter((other) => other !== item);
    redraw();
  }

  /**
   * @param {Profile | null} profile
   * @param {string | null} token
   */
  #setPlayer(profile, token) {
    if (profile?.name !== this.me?.name) this.queries.forget();
    Object.assign(this, { me: profile, token });
    remember("localStorage", TOKEN_KEY, token);
  }

  /** @param {{text: string}} notice Of the whole room, or from its operator. */
  #noticed({ text }) {
    this.announce(text);
    this.refresh();
  }

  /** @param {{time: number}} welcome */
  async #welcomed({ time }) {
    this.#clockErrorMs = Date.now() - 1000 * time;
    const token = this.token ?? recall("localStorage", TOKEN_KEY);
    const resume = async () => {
      await this.refreshGames();
      if (!token) return;
      await this.signIn({ cmd: "resume", token }).catch((refusal) => {
        if (!["bad_credentials", "not_allowed"].includes(refusal.code)) throw refusal;
        this.announce(refusal.message);
        this.#setPlayer(null, null);
      });
    };
    try {
      await this.floor.restore(resume);
      if (!this.#connection.isOpen) return;
      if (this.status === "reconnecting" && this.me) this.announce("You are connected again.");
      this.status = "online";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#connection.startAgain();
    }
    redraw();
  }
}

export const room = new Room();
