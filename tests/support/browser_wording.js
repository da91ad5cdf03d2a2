// Reads games' rows, notices and refusals from stdin, and prints the page's words for them.
import { readFileSync } from "node:fs";
import { noteTitles } from "../../merlion/web/static/js/state/runs.js";
import { noticeText, refusalText } from "../../merlion/web/static/js/state/wording.js";

const { games, notices = [], refusals = [] } = JSON.parse(readFileSync(0, "utf8"));
noteTitles("homes", { games });
const refused = refusals.map(([command, error]) => refusalText(error, command));
console.log(JSON.stringify([...notices.map(noticeText), ...refused]));
