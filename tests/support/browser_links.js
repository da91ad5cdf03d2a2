// Prints where links would lead, for pairs of a public URL and a page's address, and reads invites.
import { readFileSync } from "node:fs";
import { isLoopback, readInvite, sharedRoot } from "../../merlion/web/static/js/lib/links.js";

const { pairs = [], pasted = [] } = JSON.parse(readFileSync(0, "utf8"));
const urls = pairs.map(([publicUrl, page]) => new URL("#/invite/X", sharedRoot(publicUrl, page)));
const links = urls.map((link) => [link.href, isLoopback(link)]);
console.log(JSON.stringify({ links, invites: pasted.map(readInvite) }));
