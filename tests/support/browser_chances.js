// Reads tables from stdin, and prints the shares that the browser gives the hands at each, or null.
import { readFileSync } from "node:fs";
import { equities } from "../../merlion/web/static/js/poker/equity.js";
import { runoutAt } from "../../merlion/web/static/js/state/chances.js";

const runouts = JSON.parse(readFileSync(0, "utf8")).map(runoutAt);
console.log(JSON.stringify(runouts.map((runout) => runout && equities(runout))));
