// Reads pairs of a public URL and a page's address, and prints where each one's links would lead.
import { readFileSync } from "node:fs";
import { isLoopback, sharedRoot } from "../../merlion/web/static/js/lib/links.js";

const pairs = JSON.parse(readFileSync(0, "utf8"));
const links = pairs.map(([publicUrl, page]) => new URL("#/invite/X", sharedRoot(publicUrl, page)));
console.log(JSON.stringify(links.map((link) => [link.href, isLoopback(link)])));
