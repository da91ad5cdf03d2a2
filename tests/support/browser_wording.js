// Reads a home game's row and some notices from stdin, and prints the notices as the page has them.
import { readFileSync } from "node:fs";
import { noteTitles } from "../../merlion/web/static/js/state/runs.js";
import { reworded } from "../../merlion/web/static/js/state/wording.js";

const { home, texts } = JSON.parse(readFileSync(0, "utf8"));
noteTitles("homes", { games: [home] });
console.log(JSON.stringify(texts.map((text) => reworded(text, home.game))));
