import { apiUrl } from "./address.js";

/**
 * Save a file from the room's API. A plain link could not carry the player's token.
 * @param {string} route
 * @param {string | null} token
 * @param {string} fileName
 */
export async function download(route, token, fileName) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(apiUrl(route), { headers }).catch(() => null);
  if (!response?.ok) throw new Error("The room's web server did not send the file. Try again.");
  const url = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}
