/** @import {Game} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
import { button, el, form, problemLine } from "../dom.js";
import { chips, gameTitle, parseChips } from "../format.js";

/**
 * @param {Room} room
 * @param {Game} game
 * @param {(game: string) => void} show
 */
export function cashCard(room, { id }, show) {
  const problem = problemLine();
  const title = el("p");
  const details = el("p", { className: "muted" });
  const buyIn = el("input", { inputMode: "numeric", ariaLabel: `Buy-in at ${id}` });
  const join = el("button", { className: "primary" });

  /** @param {() => Promise<unknown>} enter */
  const open = (enter) => problem.attempt(() => enter().then(() => show(id)));
  const watch = () => room.send({ cmd: "watch", game: id });
  const sit = async () =>
    room.join(id, buyIn.value.trim() ? { chips: parseChips(buyIn.value) } : {});
  const watchButton = button("Watch", () => open(watch));

  /** @param {Game} game */
  function update(game) {
    title.textContent = gameTitle(game);
    details.textContent = [
      `${game.players} of ${game.seats} seats`,
      `buy-in ${game.buy_in.map(chips).join("–")}`,
      ...(game.waiting ? [`${game.waiting} waiting`] : []),
      ...(game.registered_only ? ["accounts only"] : []),
    ].join(" · ");
    buyIn.placeholder = chips(game.buy_in[1]);
    buyIn.hidden = watchButton.hidden = room.hasJoined(id);
    join.textContent = room.hasJoined(id) ? "Go to table" : "Join";
  }

  const actions = form(
    "row",
    () => open(room.hasJoined(id) ? watch : sit),
    buyIn,
    join,
    watchButton,
  );
  const parts = [el("h3", {}, id), title, details, actions, problem.element];
  return { element: el("li", { className: "game" }, ...parts), update };
}
