/** @import {Command} from "../protocol.js" */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
/** A phone that sleeps or changes network leaves a socket that is dead, but never says so. */
const SILENCE_MS = 15000;
const SILENCE_ON_WAKING_MS = 2000;
const KEEP_ALIVE_MS = 5000;
/** The room closes the socket of a client that sends more. */
export const MAX_COMMAND_BYTES = 4096;

/** The room said no, or could not be asked. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, field?: string | null}} error */
  constructor({ code, message, field }) {
    super(message);
    this.code = code;
    /** The key of the setting at fault. */
    this.field = field;
  }

  /** True if the same command may work later. */
  get isPassing() {
    return ["unavailable", "rate_limited"].includes(this.code);
  }
}

const offline = () => new Refusal({ code: "unavailable", message: "There is no connection." });

/** One WebSocket at a time, which pairs replies with commands, and reconnects unless told not to. */
export class Connection {
  /** @type {(channel: string, payload: any) => void} */
  onEvent = () => {};
  /** @type {(farewell: string | null) => void} With a farewell, it stays closed. */
  onClose = () => {};

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (why: Refusal) => void}>} */
  #pending = new Map();
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  /** It runs only while there is no socket, and another is due. */
  #retryTimer = 0;
  #keepAliveTimer = 0;
  /** @type {number[]} Each gives up on the socket, unless something is heard first. */
  #silenceTimers = [];
  #url;

  /** @param {URL} url */
  constructor(url) {
    this.#url = url;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    addEventListener("online", () => this.#wake());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Drop the socket, and open another after a wait. */
  startAgain() {
    if (this.isOpen) this.#lost(null);
  }

  open() {
    /** @type {string | null} */
    let farewell = null;
    this.#discardSocket();
    this.#socket = new WebSocket(this.#url);
    this.#unlessHeard(SILENCE_MS, () => this.#lost(null));
    this.#socket.onmessage = ({ data }) => {
      const [channel, payload] = JSON.parse(data).merlion;
      this.#stopTimers();
      this.#keepAliveTimer = setTimeout(() => this.#ping(), KEEP_ALIVE_MS);
      if (channel === "closing" && !payload.reconnect) farewell = payload.reason;
      this.#receive(channel, payload);
    };
    this.#socket.onclose = () => this.#lost(farewell);
  }

  /**
   * @param {Command} command
   * @returns {Promise<any>} The reply. Rejects with a Refusal.
   */
  request(command) {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) throw offline();
      const id = ++this.#lastId;
      const message = JSON.stringify({ ...command, id });
      if (new Blob([message]).size > MAX_COMMAND_BYTES)
        throw new Refusal({ code: "too_long", message: "That is too long to send." });
      this.#pending.set(id, { resolve, reject });
      this.#socket?.send(message);
      this.#unlessHeard(SILENCE_MS, () => this.#lost(null));
    });
  }

  /** Any answer shows that the socket is alive, even a refusal. */
  #ping() {
    this.request({ cmd: "ping" }).catch(() => {});
  }

  /** The page or the network is back, so find out at once whether the socket has survived. */
  #wake() {
    this.#retryMs = FIRST_RETRY_MS;
    if (this.#retryTimer) return this.open();
    if (!this.#socket) return;
    this.#ping();
    this.#unlessHeard(SILENCE_ON_WAKING_MS, () => {
      this.#lost(null);
      this.open();
    });
  }

  /**
   * @param {number} ms
   * @param {() => void} giveUp
   */
  #unlessHeard(ms, giveUp) {
    this.#silenceTimers.push(setTimeout(giveUp, ms));
  }

  #stopTimers() {
    const timers = [this.#retryTimer, this.#keepAliveTimer, ...this.#silenceTimers.splice(0)];
    for (const timer of timers) clearTimeout(timer);
    this.#retryTimer = 0;
  }

  #discardSocket() {
    this.#stopTimers();
    Object.assign(this.#socket ?? {}, { onmessage: null, onclose: null });
    this.#socket?.close();
    this.#socket = null;
    for (const { reject } of this.#pending.values()) reject(offline());
    this.#pending.clear();
  }

  /** @param {string | null} farewell */
  #lost(farewell) {
    this.#discardSocket();
    if (farewell === null) {
      // The jitter keeps a room's browsers from all coming back in the same instant.
      this.#retryTimer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    }
    this.onClose(farewell);
  }

  /**
   * @param {string} channel
   * @param {any} payload
   */
  #receive(channel, payload) {
    const waiting = this.#pending.get(payload.id);
    if (!waiting) return this.onEvent(channel, payload);
    this.#pending.delete(payload.id);
    if (channel === "me") this.#retryMs = FIRST_RETRY_MS; // Signing in has worked too.
    if (channel === "error") waiting.reject(new Refusal(payload));
    else waiting.resolve(payload);
  }
}
