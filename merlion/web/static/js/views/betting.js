/** @import {Command, Turn} from "../protocol.js" */
import { button, el, form, problemLine } from "../dom.js";
import { chips, parseChips } from "../format.js";

const CLOCK_TICK_MS = 250;

/**
 * The controls for one turn. Each command names the turn, so a doubled click cannot reach the next.
 * @param {Turn & {openedAt: number}} turn
 * @param {(command: Command) => Promise<unknown>} send
 */
export function bettingControls(turn, send) {
  const problem = problemLine();
  /** @param {() => Command} command */
  const act = (command) => problem.attempt(() => send({ ...command(), turn: turn.turn }));
  const moves = el(
    "div",
    { className: "row moves" },
    button("Fold", () => act(() => ({ cmd: "fold" }))),
    button(turn.call ? `Call ${chips(turn.call)}` : "Check", () => act(() => ({ cmd: "call" }))),
  );
  if (!turn.raise) return el("div", { className: "controls" }, moves, clock(turn), problem.element);

  const raise = el("button", { className: "primary" });
  const size = sizing(turn, turn.raise, (amount) => {
    raise.textContent = `${turn.price ? "Raise to" : "Bet"} ${amount}`;
  });
  moves.append(raise);
  const submit = () => act(() => ({ cmd: "raise", amount: size.read() }));
  return form("controls", submit, moves, size.element, clock(turn), problem.element);
}

/**
 * @param {Turn} turn
 * @param {[number, number]} range
 * @param {(amount: string) => void} onChange
 */
function sizing({ price, pot, call }, [least, most], onChange) {
  const slider = el("input", { type: "range", min: `${least}`, max: `${most}`, ariaLabel: "Size" });
  const typed = el("input", { type: "text", inputMode: "numeric", ariaLabel: "Amount" });

  /** @param {number} amount */
  function choose(amount) {
    slider.value = `${Math.round(amount)}`; // The slider clips it to the legal range.
    typed.value = chips(slider.valueAsNumber);
    onChange(typed.value);
  }
  slider.oninput = () => choose(slider.valueAsNumber);
  typed.oninput = () => onChange(typed.value);
  choose(least);

  const element = el(
    "div",
    { className: "row", hidden: least === most },
    button("½ pot", () => choose(price + (pot + call) / 2)),
    button("Pot", () => choose(price + pot + call)),
    button("Max", () => choose(most)),
    slider,
    typed,
  );
  return { element, read: () => parseChips(typed.value) };
}

/** @param {Turn & {openedAt: number}} turn */
function clock({ seconds, bank_seconds, openedAt }) {
  const element = el("span", { className: "muted", role: "timer" });
  function draw() {
    const left = seconds - (performance.now() - openedAt) / 1000;
    const bank = Math.max(0, Math.ceil(bank_seconds + left));
    element.textContent = left > 0 ? `Your turn: ${Math.ceil(left)} s` : `Time bank: ${bank} s`;
  }
  const ticking = setInterval(
    () => (element.isConnected ? draw() : clearInterval(ticking)),
    CLOCK_TICK_MS,
  );
  draw();
  return element;
}
