/**
 * The sign-ins that this browser has saved. A guest's token is the only way back to their chips,
 * so each player's has a storage key of its own, which a tab of another player never writes.
 *
 * @typedef {{name: string, token: string}} SignIn
 */
import { playerStorageKey, storageKey } from "../lib/address.js";
import { recall, recallAll, remember } from "../lib/storage.js";

/** The token that was used last in any tab, which a new tab starts with. */
const LATEST_TOKEN = storageKey("token");
/** The name of this tab's player, or null once they have signed out. */
const TAB_PLAYER = storageKey("player");

const keyOf = (/** @type {string} */ name) => playerStorageKey("sign-in", name);

/** @returns {SignIn[]} */
export const savedSignIns = () => recallAll("localStorage", keyOf(""));

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export const savedToken = (name) => recall("localStorage", keyOf(name))?.token;

/** @returns {string | null} The token to resume with when the page loads. */
export function startingToken() {
  const name = recall("sessionStorage", TAB_PLAYER);
  if (name === null) return null;
  return (name ? savedToken(name) : recall("localStorage", LATEST_TOKEN)) ?? null;
}

/** @param {SignIn | null} signIn Whom this tab now plays as. Null removes no saved token. */
export function saveSignIn(signIn) {
  remember("sessionStorage", TAB_PLAYER, signIn?.name ?? null);
  if (!signIn) return;
  remember("localStorage", keyOf(signIn.name), signIn);
  remember("localStorage", LATEST_TOKEN, signIn.token);
}

/** @param {string | null} token One that no longer works. A newer one of its player's is kept. */
export function forgetToken(token) {
  for (const saved of savedSignIns())
    if (saved.token === token) remember("localStorage", keyOf(saved.name), undefined);
  if (recall("localStorage", LATEST_TOKEN) === token)
    remember("localStorage", LATEST_TOKEN, undefined);
}
