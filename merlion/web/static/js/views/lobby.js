/** @import {Game} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
import { button, el, form, problemLine } from "../dom.js";
import { chips, gameTitle, parseChips } from "../format.js";

/**
 * @param {Room} room
 * @param {(table: string) => void} show
 */
export function lobbyView(room, show) {
  const list = el("ul", { className: "games" });
  const account = registration(room);
  /** @type {Map<string, ReturnType<typeof gameCard>>} */
  const cards = new Map();

  function update() {
    for (const game of room.games) {
      const card = cards.get(game.id) ?? gameCard(room, game.id, show);
      if (!cards.has(game.id)) list.append(card.element);
      cards.set(game.id, card);
      card.update(game);
    }
    for (const [id, card] of cards)
      card.element.hidden = !room.games.some((game) => game.id === id);
    account.hidden = room.me?.registered ?? true;
  }

  const element = el("section", { className: "lobby" }, el("h2", {}, "Cash games"), list, account);
  return { element, update };
}

/**
 * @param {Room} room
 * @param {string} id
 * @param {(table: string) => void} show
 */
function gameCard(room, id, show) {
  const problem = problemLine();
  const title = el("p");
  const details = el("p", { className: "muted" });
  const buyIn = el("input", { inputMode: "numeric", ariaLabel: `Buy-in at ${id}` });
  const join = el("button", { className: "primary" });
  const hasJoined = () => room.me?.games.includes(id) ?? false;

  /** @param {() => Promise<unknown>} enter */
  const open = (enter) => problem.attempt(() => enter().then(() => show(id)));
  const watch = () => room.send({ cmd: "watch", game: id });
  const sit = async () => room.join(id, buyIn.value.trim() ? parseChips(buyIn.value) : undefined);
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
    buyIn.hidden = watchButton.hidden = hasJoined();
    join.textContent = hasJoined() ? "Go to table" : "Join";
  }

  const actions = form("row", () => open(hasJoined() ? watch : sit), buyIn, join, watchButton);
  const parts = [el("h3", {}, id), title, details, actions, problem.element];
  return { element: el("li", { className: "game" }, ...parts), update };
}

/** @param {Room} room */
function registration(room) {
  const problem = problemLine();
  const password = el("input", { type: "password", required: true, autocomplete: "new-password" });
  // A password manager needs to see whose password this is.
  const name = el("input", { hidden: true, autocomplete: "username" });
  const register = async () => {
    name.value = room.me?.name ?? "";
    await room.signIn({ cmd: "register", name: name.value, password: password.value });
    password.value = "";
  };
  return form(
    "row",
    () => problem.attempt(register),
    name,
    el(
      "label",
      { className: "row muted" },
      "To keep your name and chips, set a password",
      password,
    ),
    el("button", {}, "Register"),
    problem.element,
  );
}
