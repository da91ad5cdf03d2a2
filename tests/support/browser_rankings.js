// Reads [ranking, hole, board] lists from stdin, and prints the browser's best hand for each.
import { readFileSync } from "node:fs";
import { bestHand } from "../../merlion/web/static/js/poker/rankings.js";

const hands = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(hands.map((hand) => bestHand(...hand) ?? null)));
