/** @import {Command} from "../protocol.js" */
import { Refusal } from "../lib/connection.js";
import { redraw } from "../lib/redraw.js";

const RETRY_MS = 2000;

/**
 * @template T
 * @typedef {{data?: T, error?: Refusal, at: number}} Answer `at` is when the data came.
 */

/** What views look up as they draw. A view that is not drawn asks for nothing. */
export class Queries {
  /** @type {Map<string, Answer<any> & {asked: string, staleAt: number, isBusy: boolean}>} */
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
    const slot = this.#slots.get(name) ?? { at: 0, asked: "", staleAt: 0, isBusy: false };
    this.#slots.set(name, slot);
    const asked = JSON.stringify(command);
    const isStale = performance.now() > slot.staleAt && !document.hidden;
    if (slot.isBusy || (asked === slot.asked && !isStale)) return slot;
    Object.assign(slot, { asked, isBusy: true, staleAt: Infinity });
    this.#send(command)
      .then((data) => {
        const at = performance.now();
        // An answer that expired on its way is asked for again.
        Object.assign(slot, { data, error: undefined, at, staleAt: slot.staleAt && at + freshMs });
      })
      .catch((error) => {
        // Asking again for a game that has gone would count as guessing at codes.
        const isPassing = error instanceof Refusal && error.isPassing;
        Object.assign(slot, {
          error,
          staleAt: isPassing ? performance.now() + RETRY_MS : Infinity,
        });
        if (!isPassing) slot.data = undefined;
      })
      .finally(() => {
        slot.isBusy = false;
        redraw();
      });
    return slot;
  }

  /** Each whose name starts with `prefix` is fetched again when it is next drawn. */
  expire(prefix = "") {
    for (const [name, slot] of this.#slots) if (name.startsWith(prefix)) slot.staleAt = 0;
  }

  /** The answer of each whose name starts with `prefix` is dropped. */
  forget(prefix = "") {
    for (const name of this.#slots.keys()) if (name.startsWith(prefix)) this.#slots.delete(name);
  }
}
