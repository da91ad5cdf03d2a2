/** @import {TableSession} from "../state/table-session.js" */
import { h } from "../lib/dom.js";
import { parseChips } from "../lib/format.js";
import { room } from "../state/room.js";
import { tableCard } from "./table-card.js";
import { attempt, bound, focusWhenNew, local, problem } from "./widgets.js";

/**
 * The card that adds chips at a cash table.
 * @param {TableSession} session
 * @param {() => void} close
 */
export function topUpCard(session, close) {
  const state = local(`top up ${session.key}`, { chips: "" });
  async function topUp() {
    await session.topUp(state.chips.trim() ? parseChips(state.chips) : null);
    state.chips = "";
    close();
    await room.refresh();
  }
  return tableCard(
    "Top up",
    close,
    h(
      "form.row",
      { onsubmit: attempt(state, topUp) },
      h("input", {
        ...bound(state, "chips"),
        "aria-label": "Chips to add",
        placeholder: "To the most",
        after: focusWhenNew,
        inputmode: "decimal",
      }),
      h("button.primary", {}, "Add chips"),
    ),
    h("p.hint", {}, "Type a number of chips, or nothing for the table's largest buy-in."),
    problem(state.problem),
  );
}
