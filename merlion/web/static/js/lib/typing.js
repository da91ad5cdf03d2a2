/** Whether the player is typing, or has just been. While they are, no key may make a move. */

const PAUSE_MS = 1500;

let typedAt = -Infinity;

/** @param {EventTarget | null} target */
export const isTextField = (target) =>
  target instanceof Element &&
  target.matches("input:not([type=range], [type=checkbox]), select, textarea, dialog, dialog *");

export function noteTyping() {
  typedAt = performance.now();
}

/** Call this before each redraw too, since a field that is removed may send no `focusout`. */
export function isTyping() {
  if (isTextField(document.activeElement)) noteTyping();
  return performance.now() - typedAt < PAUSE_MS;
}

/** @param {string} question Keys that were meant for the dialog must not reach the table. */
export function confirmed(question) {
  const answer = confirm(question);
  noteTyping();
  return answer;
}
