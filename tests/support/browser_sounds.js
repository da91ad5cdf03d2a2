// Reads [channel, event] pairs from stdin, and prints the sounds that are due after each.
import { readFileSync } from "node:fs";
import { soundsDue } from "../../merlion/web/static/js/state/table-sounds.js";
import { applyEvent, tableFrom } from "../../merlion/web/static/js/state/table.js";

let table;
const sounds = JSON.parse(readFileSync(0, "utf8")).map(([channel, event]) => {
  if (channel === "table") table = tableFrom(event);
  else applyEvent(table, channel, event);
  return [...soundsDue([table]), ...soundsDue([table])]; // A second drawing must add none.
});
console.log(JSON.stringify(sounds));
