/** A guest's first bankroll, and when they last put off setting a password, are stored here. */
import { playerStorageKey } from "../lib/address.js";
import { recall, remember } from "../lib/storage.js";

const PUT_OFF_MS = 3 * 24 * 60 * 60 * 1000;

/** @typedef {{startingChips: number, putOffUntil: number}} Notes */
/** @typedef {{name: string, chips: number}} Guest */

const keyOf = (/** @type {Guest} */ { name }) => playerStorageKey("guest", name);

/**
 * @param {Guest} guest
 * @returns {Notes | undefined}
 */
const notesOn = (guest) => recall("localStorage", keyOf(guest));

/**
 * Note the bankroll against which a guest's winnings are counted.
 * @param {Guest} guest
 * @param {boolean} isNew An earlier guest of this browser may have had the same name.
 */
export function noteGuest(guest, isNew) {
  if (isNew || !notesOn(guest))
    remember("localStorage", keyOf(guest), { startingChips: guest.chips, putOffUntil: 0 });
}

/** @param {Guest} guest */
export const hasWinnings = (guest) => guest.chips > (notesOn(guest)?.startingChips ?? Infinity);

/** @param {Guest} guest */
export const hasPutOff = (guest) => Date.now() < (notesOn(guest)?.putOffUntil ?? 0);

/** @param {Guest} guest */
export function putOff(guest) {
  const putOffUntil = Date.now() + PUT_OFF_MS;
  remember("localStorage", keyOf(guest), { ...notesOn(guest), putOffUntil });
}
