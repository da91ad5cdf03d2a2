/** Links for other people are given their address here, and those that are pasted are read. */

/** @param {URL} url True if it can lead only to the machine on which it is opened. */
export const isLoopback = ({ hostname }) =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** @param {URL} url */
const isNumeric = ({ hostname }) => /^([\d.]+|\[.*\])$/.test(hostname);

/**
 * An IP address may be only the room's guess at its place on the local network. So it gives way to
 * the address at which this browser has reached the room, unless that is on loopback.
 * @param {string | null} publicUrl
 * @param {string} ownUrl
 */
export function sharedRoot(publicUrl, ownUrl) {
  const own = new URL(ownUrl);
  const given = publicUrl ? new URL(`${publicUrl}/`) : own;
  return (isNumeric(given) || isLoopback(given)) && !isLoopback(own) ? own : given;
}

/** @param {string} text A link or a code, which a sentence around it may have added marks to. */
export const withoutClosingMarks = (text) => text.replace(/[^\p{L}\p{N}_-]+$/u, "");

/**
 * Read a pasted link or code. Only a link says which page it is for.
 * @param {string} text
 * @returns {{page?: string, code: string, run?: string}}
 */
export function readInvite(text) {
  const [, page, code, run] = /#\/(\w+)\/([\w-]+)(?:\/(\d+))?/.exec(text) ?? [];
  if (page) return { page, code, run };
  return { code: withoutClosingMarks(text).replace(/^[^\p{L}\p{N}_-]+/u, "") };
}
