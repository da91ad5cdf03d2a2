/** @import {GameEvents} from "../protocol.js" */
import { redraw } from "../lib/redraw.js";

const STEP_MS = 600;
const RESULT_MS = 2500;

/** A league's watchers are sent each hand whole, once it is over. This shows it step by step. */
export class Playback {
  /** @type {[keyof GameEvents, any][]} */
  #queue = [];
  #timer = 0;
  /** @type {string | null} Hands that come while this one is on view are passed over. */
  #table = null;
  #deliver;

  /** @param {(channel: keyof GameEvents, event: any) => void} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /**
   * @param {keyof GameEvents} channel
   * @param {any} event
   */
  add(channel, event) {
    if (channel === "table" && !this.#timer) this.#table = event.table;
    if (event.table !== this.#table) return;
    this.#queue.push([channel, event]);
    if (!this.#timer) this.#step();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #step() {
    const step = this.#queue.shift();
    this.#timer = step
      ? setTimeout(() => this.#step(), step[0] === "hand_finished" ? RESULT_MS : STEP_MS)
      : 0;
    if (step) this.#deliver(...step);
    redraw();
  }
}
