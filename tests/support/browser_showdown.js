// Reads finished tables from stdin, and prints the browser's label for what seats 1 and 2 won.
import { readFileSync } from "node:fs";
import { halvesWon } from "../../merlion/web/static/js/state/showdown.js";

const tables = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(tables.map((table) => [1, 2].map((seat) => halvesWon(table, seat)))));
