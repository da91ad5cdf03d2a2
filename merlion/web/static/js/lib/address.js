/** Where the room is: beside this page, unless its address or index.html says otherwise. */

const inAddress = new URLSearchParams(location.search).get("socket");
const inPage = document.querySelector('meta[name="merlion-socket"]')?.getAttribute("content");
const named = (inPage || inAddress)?.trim();

export const socketUrl = new URL(named && URL.canParse(named) ? named : "ws", location.href);
socketUrl.protocol = socketUrl.protocol.replace("http", "ws");

export const isRoomElsewhere = socketUrl.host !== location.host;

/** @param {string} route */
export function apiUrl(route) {
  return new URL(`api/${route}`, socketUrl.href.replace(/^ws/, "http"));
}

/** @param {string} name Stored for each room apart, so a link cannot send a token to another. */
export const storageKey = (name) => `merlion.${name}.${socketUrl.host}`;

/**
 * The key under which something is stored for one player of this room.
 * @param {string} name
 * @param {string} player
 */
export const playerStorageKey = (name, player) => `${storageKey(name)}/${player.toLowerCase()}`;
