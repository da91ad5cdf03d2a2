import { alertToTurns, spokenTurn } from "./attention.js";
import { h, render } from "./lib/dom.js";
import { onRedraw, redraw } from "./lib/redraw.js";
import { go, route } from "./lib/router.js";
import { allowSound } from "./lib/sound.js";
import { onKey } from "./shortcuts.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { gamePage } from "./views/game.js";
import { banners, header } from "./views/header.js";
import { historyPage } from "./views/history.js";
import { hostPage } from "./views/host.js";
import { lobbyPage } from "./views/lobby.js";
import { replayerPage } from "./views/replayer.js";
import { settingsPage } from "./views/settings.js";
import { tablePage, tiledPage } from "./views/table.js";
import { clearProblems } from "./views/widgets.js";

const CLOCK_TICK_MS = 250;
const LIST_MS = 2500;

const app = /** @type {Element} */ (document.getElementById("app"));
let hasBeenOnline = false;
/** @type {string | null} */
let openTable = null;

function page() {
  const [name, id = "", run = "0"] = route();
  hasBeenOnline ||= room.status === "online";
  if (!hasBeenOnline) return h("div.page", {}, h("h1.unseen", {}, "Connecting"));
  if (name === "host") return hostPage();
  if (name === "settings") return settingsPage();
  if (name === "game" || (name === "table" && !room.me)) return gamePage(id, Number(run) || 0);
  if (!room.me) return lobbyPage();
  if (name === "table") return tablePage(id);
  if (name === "tables" && room.floor.sittings.size) return tiledPage();
  if (name === "history") return historyPage();
  return name === "hand" ? replayerPage(id) : lobbyPage();
}

function draw() {
  const [name, id] = route();
  const isOpen = name === "table" && room.floor.sittings.has(id);
  if (name === "table" && !isOpen && openTable === id) go(); // It has just closed.
  openTable = isOpen ? id : null;

  document.body.classList.toggle("four-colours", preferences.fourColours);
  render(app, [
    header(),
    banners(),
    h("main", { key: location.hash, tabindex: -1 }, page()),
    h("p.unseen", { "aria-live": "assertive" }, spokenTurn()),
  ]);
  alertToTurns();
}

function onNavigation() {
  clearProblems();
  room.queries.expire();
  draw();
  scrollTo(0, 0);
  // So that the keyboard and a screen reader start from the new page, as after a real link.
  if (!document.querySelector("main :focus"))
    document.querySelector("main")?.focus({ preventScroll: true });
}

room.floor.onSeated = (game) => {
  const isBusy = route()[0] === "tables" || (openTable !== null && openTable !== game);
  if (isBusy) room.announce(`You have a seat at ${game}.`);
  else go("table", game);
};
onRedraw(draw);
addEventListener("hashchange", onNavigation);
addEventListener("keydown", onKey);
for (const gesture of ["click", "keyup"]) addEventListener(gesture, allowSound);
setInterval(redraw, CLOCK_TICK_MS);
// This also finds a dead connection, which the next refresh then reports.
setInterval(() => room.status === "online" && room.refreshGames().catch(() => {}), LIST_MS);
room.connect();
