/** The address that a link for other people should have is chosen here. */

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
