/** Whether the player is typing, or has just been. While they are, no key may make a move. */
import { hasPassed } from "./redraw.js";

const PAUSE_MS = 1500;

let typedAt = -Infinity;
let wasInField = false;

/** @param {EventTarget | null} target */
export const isTextField = (target) =>
  target instanceof Element &&
  target.matches("input:not([type=range], [type=checkbox]), select, textarea, dialog, dialog *");

export function noteTyping() {
  typedAt = performance.now();
}

/** Call this before each redraw too, since a field that is removed may send no `focusout`. */
export function isTyping() {
  const isInField = isTextField(document.activeElement);
  if (isInField || wasInField) noteTyping();
  wasInField = isInField;
  return isInField || !hasPassed(typedAt + PAUSE_MS);
}

/** @param {string} question Keys that were meant for the dialog must not reach the table. */
export function confirmed(question) {
  const answer = confirm(question);
  noteTyping();
  return answer;
}
