/**
 * The keyboard. A key works the control that names it in `data-key`, so it can do nothing that a
 * click cannot. A key reaches a table's betting controls only if `mayMoveAt` allows it, and that
 * includes Enter or Space on a button that has kept the focus.
 */
/** @import {TableSession} from "./state/table-session.js" */
import { redraw } from "./lib/redraw.js";
import { go, route } from "./lib/router.js";
import { isTextField, isTyping, noteTyping } from "./lib/typing.js";
import { keyTarget } from "./state/key-target.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { isYetToDraw } from "./state/table.js";
import { waitingSessions } from "./turn-alerts.js";

/** F, C and D wait this long, since another letter would show them to be the start of a word. */
const MOVE_DELAY_MS = 300;
/** Characters that are closer together than this belong to one piece of text. */
const SAME_TEXT_MS = 1000;
const BETTING_KEYS = /^[fcr1-4]$/;
const DRAW_KEYS = /^[fcrd1-5]$/;
const OTHER_KEYS = /^[ntp ]$/;

let previous = { key: "", at: -Infinity };
let moveTimer = 0;
let isSpaceRefused = false;

export function listenToKeys() {
  addEventListener("keydown", onKeyDown);
  // Space presses a button when it is let go.
  addEventListener(
    "keyup",
    (event) => event.key === " " && isSpaceRefused && event.preventDefault(),
  );
  addEventListener("focusout", ({ target }) => {
    if (!isTextField(target)) return;
    noteTyping();
    redraw();
  });
  addEventListener("focusin", ({ target }) => {
    const session = sessionOf(/** @type {Element} */ (target));
    if (session?.table.turn) keyTarget.choose(session);
    if (isTextField(target)) redraw();
  });
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key?.toLowerCase() ?? "";
  isSpaceRefused = false;
  if (key === "shift" || event.ctrlKey || event.metaKey || event.altKey) return;
  const before = performance.now() - previous.at < SAME_TEXT_MS ? previous.key : "";
  previous = { key, at: performance.now() };

  if (isTextField(target)) {
    noteTyping();
    previous.key = key === "tab" ? key : "";
    // A held Enter would bet the amount as soon as the field has the focus.
    if (key === "enter" && event.repeat) event.preventDefault();
    if (key === "escape") target.blur();
  } else if (isText(key, before)) onText(event);
  else if (key === "enter" || key === " ") onButtonKey(event, before === "tab");
  else if (key === "escape") cancelMove();
  else if (preferences.shortcuts) onShortcut(event, key);
}

const isAtDraw = () => Boolean(keyTarget.chosen && isYetToDraw(keyTarget.chosen.table));

/** @param {string} key */
const isMoveKey = (key) => (isAtDraw() ? DRAW_KEYS : BETTING_KEYS).test(key);

/**
 * True if a key that was pressed outside any field is part of some text.
 * @param {string} key
 * @param {string} before The key just before it, if any.
 */
function isText(key, before) {
  if (key === "backspace" || key === "dead" || key === "process") return true;
  if ([...key].length !== 1) return false;
  if (key !== " " && !preferences.shortcuts) return true;
  if (!isMoveKey(key) && !OTHER_KEYS.test(key)) return true;
  if (before.length !== 1) return false;
  // Two digits are a number, unless they pick two cards.
  if (/\d/.test(key) && /\d/.test(before) && !isAtDraw()) return true;
  // Pressing one key again is impatience, and N after a move goes on to the next table.
  if (key === before) return false;
  return key === " " || isTyping() || (Boolean(moveTimer) && key !== "n");
}

/** @param {KeyboardEvent} event */
function onText(event) {
  noteTyping();
  cancelMove();
  // Otherwise a space or an Enter in the text would press the button that has the focus.
  if (sessionOf(/** @type {Element} */ (event.target))) {
    if (event.key === " ") refuse(event);
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  redraw();
}

/**
 * @param {KeyboardEvent} event Enter or Space.
 * @param {boolean} hasJustTabbed Tabbing to a button leaves no doubt which is meant.
 */
function onButtonKey(event, hasJustTabbed) {
  const target = /** @type {Element} */ (event.target);
  const session = target.closest(".controls") && sessionOf(target);
  if (session && (event.repeat || !(hasJustTabbed || mayMoveAt(session)))) refuse(event);
}

/**
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function onShortcut(event, key) {
  const isArrow = key.startsWith("arrow");
  const isSliding = isArrow && /** @type {Element} */ (event.target).matches("[type=range]");
  if (isSliding || (event.repeat && !isArrow)) return;
  if (key === "n") return goToNextTurn();
  const session = keyTarget.chosen;
  const area = areaOf(session);
  if (isMoveKey(key) && !(session && mayMoveAt(session))) {
    if (keyTarget.active) area?.scrollIntoView({ block: "nearest" });
    return;
  }
  const scope = (route()[0] === "tables" && area) || document.querySelector("main");
  const control = scope?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement) || control.ariaDisabled === "true") return;
  event.preventDefault();
  if (session && /^[fcd]$/.test(key)) moveSoon(session, control);
  // R and the sizes only prepare a raise. Enter makes it.
  else if (key === "r" || control instanceof HTMLInputElement) control.focus();
  else control.click();
  if (/\d/.test(key)) area?.querySelector(/** @type {"button"} */ (".move-r"))?.focus();
}

/**
 * The rule for every key: the table is the one that is marked, its buttons are on the screen, and the player
 * is not typing.
 * @param {TableSession} session
 */
function mayMoveAt(session) {
  const box = areaOf(session)?.querySelector(".moves")?.getBoundingClientRect();
  const middle = box ? box.top + box.height / 2 : -1;
  return session === keyTarget.active && !isTyping() && middle > 0 && middle < innerHeight;
}

/**
 * Press a button after a moment, unless the turn that it was meant for has passed by then.
 * @param {TableSession} session
 * @param {HTMLElement} control
 */
function moveSoon(session, control) {
  if (moveTimer) return;
  const { turn, hand } = session.table;
  moveTimer = setTimeout(() => {
    moveTimer = 0;
    const isSameChoice = session.table.hand === hand && (!turn || session.table.turn === turn);
    if (isSameChoice) control.click();
  }, MOVE_DELAY_MS);
}

function cancelMove() {
  clearTimeout(moveTimer);
  moveTimer = 0;
}

/** @param {KeyboardEvent} event */
function refuse(event) {
  event.preventDefault();
  isSpaceRefused = event.key === " ";
}

function goToNextTurn() {
  const waiting = waitingSessions();
  const present = areaOf(keyTarget.chosen) && keyTarget.chosen;
  const next = waiting[(waiting.findIndex((session) => session === present) + 1) % waiting.length];
  if (!next) return;
  if (route()[0] !== "tables") return go("table", next.game, next.run);
  keyTarget.choose(next);
  areaOf(next)?.scrollIntoView({ block: "nearest" });
  areaOf(next)?.focus({ preventScroll: true });
}

/** @param {TableSession | null} session */
function areaOf(session) {
  const selector = /** @type {"section"} */ (`[data-run="${CSS.escape(session?.key ?? "")}"]`);
  return document.querySelector(selector);
}

/** @param {Element} element */
function sessionOf(element) {
  const key = element.closest?.("[data-run]")?.getAttribute("data-run");
  return room.tables.all.find((session) => session.key === key);
}
