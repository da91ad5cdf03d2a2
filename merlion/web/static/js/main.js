/** @import {TableSession} from "./state/table-session.js" */
import { h, render } from "./lib/dom.js";
import { onRedraw, redraw, redrawNow } from "./lib/redraw.js";
import { go, href, route } from "./lib/router.js";
import { fitsTiles } from "./lib/screen.js";
import { allowSound, play } from "./lib/sound.js";
import { isTyping } from "./lib/typing.js";
import { keepAwake, renewWakeLock } from "./lib/wake-lock.js";
import { listenToKeys } from "./shortcuts.js";
import { keyTarget } from "./state/key-target.js";
import { preferences } from "./state/preferences.js";
import { room } from "./state/room.js";
import { isHomeGame } from "./state/runs.js";
import { soundsDue } from "./state/table-sounds.js";
import { alertToSeat, alertToTurns, spokenTurn, waitingSessions } from "./turn-alerts.js";
import { adminPage } from "./views/admin/page.js";
import { buyInDialog, closeBuyIn } from "./views/buy-in.js";
import { clubsPage } from "./views/clubs/list.js";
import { clubPage } from "./views/clubs/page.js";
import { gamePage } from "./views/game.js";
import { banners, header } from "./views/header.js";
import { historyPage } from "./views/history.js";
import { editPage, hostPage } from "./views/host.js";
import { invitationPage, strangerPage } from "./views/invitation.js";
import { lobbyPage } from "./views/lobby.js";
import { replayerPage } from "./views/replayer.js";
import { settingsPage } from "./views/settings.js";
import { tablePage } from "./views/table.js";
import { resetTiles, tiledPage } from "./views/tiles.js";
import { clearLocalState, clearProblems } from "./views/widgets.js";

const app = /** @type {Element} */ (document.getElementById("app"));
let hasBeenOnline = false;
/** @type {{session: TableSession, address: string} | null} The table last drawn on its own page. */
let openTable = null;

function page() {
  const [name, id = "", run = ""] = route();
  hasBeenOnline ||= room.status === "online";
  if (!hasBeenOnline) return h("div.page", {}, h("h1.unseen", {}, "Connecting"));
  if (name === "invite") return invitationPage(id);
  if (room.isStranger) return strangerPage();
  if (name === "clubs") return clubsPage();
  if (name === "club") return clubPage(id, run);
  if (name === "admin") return adminPage(id);
  if (name === "host") return hostPage();
  if (name === "edit") return editPage(id);
  if (name === "settings") return settingsPage();
  if (name === "game" || (name === "table" && !room.me)) return gamePage(id, Number(run) || 0);
  if (!room.me) return lobbyPage();
  if (name === "table") return tablePage({ game: id, run: Number(run) || 0 });
  if (name === "tables" && room.tables.all.length) return tiledPage();
  if (name === "history") return historyPage(id || null);
  return name === "hand" ? replayerPage(id) : lobbyPage();
}

/** The tables that the address shows. */
function sessionsOnView() {
  const [name, game, run] = route();
  if (name === "tables") return room.tables.all;
  const session = name === "table" && room.tables.get({ game, run: Number(run) });
  return session ? [session] : [];
}

/**
 * An address that names no run is given that of the game's open table, if there is one. On a small
 * screen, All tables gives way to the most urgent.
 */
function completeAddress() {
  const [name, game, run] = route();
  const [first] = [...waitingSessions(), ...room.tables.all];
  if (name === "tables" && first && !fitsTiles())
    history.replaceState(null, "", href("table", first.game, first.run));
  if (name !== "table" || run) return;
  const open = room.tables.all.filter((session) => session.game === game);
  const session = open.find(({ own, result }) => own && !result) ?? open.at(-1);
  if (session) history.replaceState(null, "", href("table", game, session.run));
}

function draw() {
  completeAddress();
  const onView = sessionsOnView();
  const isTiled = route()[0] === "tables";
  if (openTable?.address === location.hash && !onView.length) go(); // It has just closed.
  openTable = !isTiled && onView.length ? { session: onView[0], address: location.hash } : null;
  keyTarget.update(onView, { isTiled, isTyping: isTyping() });

  document.body.classList.toggle("four-colours", preferences.fourColours);
  document.body.classList.toggle("shortcuts", preferences.shortcuts);
  render(app, [
    header(),
    banners(onView.length ? (isTiled ? "tiles" : "table") : null),
    // History's address changes with its filter, but it is still the same page.
    h("main", { key: route()[0] === "history" || location.hash, tabindex: -1 }, page()),
    buyInDialog(),
    h("p.unseen", { "aria-live": "assertive" }, spokenTurn()),
  ]);
  alertToTurns();
  const isAudible = preferences.sound && preferences.tableSounds && !document.hidden;
  const audible = onView.filter(({ isStale }) => isAudible && !isStale);
  for (const sound of soundsDue(audible.map(({ table }) => table))) play(sound);
  const isSeated = room.tables.all.some(({ own, result }) => own && !result);
  keepAwake(preferences.keepAwake && isSeated && room.status !== "closed");
}

function onNavigation() {
  clearProblems();
  closeBuyIn();
  resetTiles();
  room.queries.expire();
  redrawNow();
  scrollTo(0, 0);
  // So that the keyboard and a screen reader start from the new page, as after a real link.
  if (!document.querySelector("main :focus"))
    document.querySelector("main")?.focus({ preventScroll: true });
}

room.tables.onSeated = (session) => {
  const { game, run, name } = session;
  alertToSeat(session);
  const shown = openTable?.session;
  const isBusy = route()[0] === "tables" || (shown && shown.game !== game && !shown.result);
  if (isBusy) room.announce(`You have a seat at ${name}.`);
  else go("table", game, run);
};
room.tables.onEnded = (session) => {
  if (session === openTable?.session && isHomeGame(session.game))
    go("game", session.game, session.run);
};
room.tables.isOnView = (session) => sessionsOnView().includes(session);
room.onPlayerLeft = clearLocalState;
onRedraw(draw);
addEventListener("hashchange", onNavigation);
listenToKeys();
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, allowSound);
  addEventListener(gesture, renewWakeLock);
}
document.addEventListener("visibilitychange", redraw);
room.connect();
