/** @import {TableSession} from "./table-session.js" */
import { hasPassed, redraw } from "../lib/redraw.js";

/** A key pressed sooner than this after the target changes was meant for the table before. */
const SETTLE_MS = 500;

/** Chooses the one table that keys act on. */
export class KeyTarget {
  /** @type {TableSession | null} The latest choice, which keys may not be able to act on now. */
  chosen = null;
  /** @type {TableSession | null} The table that is marked, and at which a key can make a move. */
  active = null;
  #chosenAt = 0;

  /**
   * Of several tables, the one that has waited longest is chosen, and stays so until its turn ends.
   * @param {TableSession[]} onView
   * @param {{isTiled: boolean, isTyping: boolean}} page
   */
  update(onView, { isTiled, isTyping }) {
    const openedAt = (/** @type {TableSession} */ { table }) => table.turn?.openedAt ?? 0;
    const able = isTiled ? onView.filter(({ table }) => table.turn) : [...onView];
    able.sort((a, b) => openedAt(a) - openedAt(b));
    const target = able.find((session) => session === this.chosen) ?? able[0];
    if (target) this.choose(target);
    const isSettled = hasPassed(this.#chosenAt + SETTLE_MS);
    this.active = target && isSettled && !isTyping ? target : null;
  }

  /** @param {TableSession} session */
  choose(session) {
    if (session === this.chosen) return;
    this.chosen = session;
    this.active = null;
    this.#chosenAt = performance.now();
    redraw();
  }
}

export const keyTarget = new KeyTarget();
