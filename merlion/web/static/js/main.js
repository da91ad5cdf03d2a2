import { Connection } from "./connection.js";
import { el } from "./dom.js";
import { Room } from "./state/room.js";
import { headerView } from "./views/header.js";
import { lobbyView } from "./views/lobby.js";
import { signInView } from "./views/sign-in.js";
import { tableView } from "./views/table.js";

const LOBBY_REFRESH_MS = 4000;

const socketUrl = new URL("ws", location.href);
socketUrl.protocol = socketUrl.protocol.replace("http", "ws");

const room = new Room(new Connection(socketUrl));
const header = headerView(room);
const signIn = signInView(room);
const lobby = lobbyView(room, show);
const main = el("main", {}, signIn, lobby.element);
/** @type {Map<string, ReturnType<typeof tableView>>} */
const tableViews = new Map();

/** @param {string} game */
function show(game) {
  location.hash = encodeURIComponent(game);
}

/** @param {string} game */
function showIfInLobby(game) {
  if (shownGame() === null) show(game);
}

/** The address names the game on view, so that a reload and the back button both work. */
function shownGame() {
  const isNamed = (/** @type {string} */ id) => location.hash === `#${encodeURIComponent(id)}`;
  return [...room.tables.keys()].find(isNamed) ?? null;
}

/**
 * @param {string} game
 * @param {import("./state/commentary.js").Line[]} lines
 */
function addLines(game, lines) {
  tableViews.get(game)?.addLines(lines);
}

function draw() {
  const shown = shownGame();
  header.update(shown);
  signIn.hidden = room.me !== null || room.status !== "online";
  lobby.element.hidden = room.me === null || shown !== null;
  if (!lobby.element.hidden) lobby.update();

  for (const [id, view] of tableViews) {
    if (room.tables.has(id)) continue;
    view.element.remove();
    tableViews.delete(id);
  }
  for (const [id, table] of room.tables) {
    const view = tableViews.get(id) ?? tableView(room, table);
    if (!tableViews.has(id)) main.append(view.element);
    tableViews.set(id, view);
    view.element.hidden = id !== shown;
    if (id === shown) view.update(table);
  }
  const isYourTurn = [...room.tables.values()].some((table) => table.turn);
  document.title = isYourTurn ? "Your turn · Merlion" : "Merlion";
}

room.onChange = draw;
room.onSeated = showIfInLobby;
room.onLines = addLines;
addEventListener("hashchange", draw);
setInterval(() => lobby.element.hidden || room.refresh(), LOBBY_REFRESH_MS);
document.body.append(header.element, main);
room.connect();
