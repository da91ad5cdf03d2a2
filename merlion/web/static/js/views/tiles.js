import { h } from "../lib/dom.js";
import { room } from "../state/room.js";
import { playArea } from "./table.js";

/** @type {string[]} The key of the table in each tile, which may since have closed. */
let places = [];

/** Close up the gaps. This is safe only when the page changes, since tables then move. */
export function resetTiles() {
  places = [];
}

/** Every open table at once. One that closes leaves a gap, so that no other slides under a click. */
export function tiledPage() {
  const open = new Map(room.tables.all.map((session) => [session.key, session]));
  for (const key of open.keys()) {
    if (places.includes(key)) continue;
    const gap = places.findIndex((other) => !open.has(other));
    places[gap < 0 ? places.length : gap] = key;
  }
  const tiles = places.map((key) => {
    const session = open.get(key);
    return session ? playArea(session, true) : h("p.empty-tile", { key }, "This table has closed.");
  });
  return h("div.tiles", {}, h("h1.unseen", {}, "All your tables"), tiles);
}
