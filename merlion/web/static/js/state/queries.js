/** @import {Command} from "../protocol.js" */
import { Refusal } from "../lib/connection.js";
import { drawingNumber, redraw } from "../lib/redraw.js";

const RETRY_MS = 2000;
/** The answers to these commands never expire. */
const UNCHANGING = ["variants"];

/**
 * @template T
 * @typedef {{data?: T, error?: Refusal, at: number}} Answer `at` is when the data came.
 */

/**
 * @typedef {Answer<any> & {asked: string, isStale: boolean, isBusy: boolean, drawnIn: number,
 *   freshMs: number, timer: number}} Slot
 */

/** What views look up as they draw. A view that is not drawn asks for nothing. */
export class Queries {
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  #send;

  /** @param {(command: Command) => Promise<any>} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * The slot's last answer, which stays on view while a changed or stale one is fetched.
   * @param {string} name
   * @param {Command} command
   * @returns {Answer<any>}
   */
  get(name, command, freshMs = Infinity) {
    const empty = { at: 0, asked: "", isStale: false, isBusy: false, timer: 0 };
    const slot = Object.assign(this.#slots.get(name) ?? empty, {
      drawnIn: drawingNumber(),
      freshMs,
    });
    this.#slots.set(name, slot);
    const isChanged = JSON.stringify(command) !== slot.asked;
    const isFinal = UNCHANGING.includes(command.cmd) && slot.at > 0;
    if (!slot.isBusy && (isChanged || (slot.isStale && !document.hidden && !isFinal)))
      this.#fetch(slot, command);
    return slot;
  }

  /** Each whose name starts with `prefix` is fetched again when it is next drawn. */
  expire(prefix = "") {
    for (const [name, slot] of this.#slots) if (name.startsWith(prefix)) slot.isStale = true;
  }

  /** The answer of each whose name starts with `prefix` is dropped. */
  forget(prefix = "") {
    for (const name of this.#slots.keys()) if (name.startsWith(prefix)) this.#slots.delete(name);
  }

  /**
   * @param {Slot} slot
   * @param {Command} command
   * @param {number} [timedIn] For a timed refresh, the drawing that was on view when it began.
   */
  #fetch(slot, command, timedIn) {
    const before = JSON.stringify([slot.data, slot.error?.message]);
    clearTimeout(slot.timer);
    Object.assign(slot, { asked: JSON.stringify(command), isBusy: true, isStale: false });
    this.#send(command)
      .then((data) => {
        Object.assign(slot, { data, error: undefined, at: performance.now() });
        this.#refreshAfter(slot.freshMs, slot, command);
      })
      .catch((error) => {
        slot.error = error;
        // Asking again for a game that has gone would count as guessing at codes.
        if (error instanceof Refusal && error.isPassing)
          this.#refreshAfter(RETRY_MS, slot, command);
        else Object.assign(slot, { data: undefined, isStale: false });
      })
      .finally(() => {
        slot.isBusy = false;
        const isSame = before === JSON.stringify([slot.data, slot.error?.message]);
        // An answer that expired on its way is asked for again by the next drawing.
        if (!isSame || slot.isStale || timedIn !== drawingNumber()) redraw();
      });
  }

  /**
   * @param {number} wait
   * @param {Slot} slot
   * @param {Command} command
   */
  #refreshAfter(wait, slot, command) {
    if (wait === Infinity) return;
    slot.timer = setTimeout(() => {
      const isOnView = slot.drawnIn === drawingNumber() && !document.hidden;
      if (isOnView) this.#fetch(slot, command, slot.drawnIn);
      else slot.isStale = true;
    }, wait);
  }
}
