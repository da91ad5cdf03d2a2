/** @import {Game} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
import { el, form, problemLine } from "../dom.js";
import { cashCard } from "./cash-card.js";
import { resultsView } from "./results.js";
import { runCard } from "./run-card.js";

/**
 * @param {Room} room
 * @param {(game: string) => void} show
 */
export function lobbyView(room, show) {
  const cash = gameList("Cash games", (game) => cashCard(room, game, show));
  const tournaments = gameList("Tournaments", (game) => runCard(room, game, show));
  const leagues = gameList("Fast-fold leagues", (game) => runCard(room, game, show));
  const account = registration(room);

  function update() {
    cash.update(room.games.filter((game) => game.kind === "cash"));
    tournaments.update(room.games.filter((game) => game.kind === "tournament"));
    leagues.update(room.games.filter((game) => game.kind === "fastfold"));
    account.hidden = room.me?.registered ?? true;
  }

  const parts = [cash.element, tournaments.element, leagues.element, resultsView(room), account];
  return { element: el("div", { className: "lobby" }, ...parts), update };
}

/**
 * Cards are kept and updated, since a redraw would lose what the player has typed or opened.
 * @param {string} heading
 * @param {(game: Game) => {element: HTMLElement, update: (game: Game) => void}} makeCard
 */
function gameList(heading, makeCard) {
  const list = el("ul", { className: "games" });
  const element = el("section", {}, el("h2", {}, heading), list);
  /** @type {Map<string, ReturnType<typeof makeCard>>} */
  let cards = new Map();

  /** @param {Game[]} games */
  function update(games) {
    const before = cards;
    cards = new Map();
    for (const game of games) {
      const key = `${game.id}:${game.run}`;
      const card = before.get(key) ?? makeCard(game);
      cards.set(key, card);
      card.update(game);
    }
    if (`${[...before.keys()]}` !== `${[...cards.keys()]}`) {
      list.replaceChildren(...[...cards.values()].map((card) => card.element));
    }
    element.hidden = games.length === 0;
  }

  return { element, update };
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
