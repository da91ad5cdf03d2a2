// Reads streams of [channel, event] from stdin, and prints the browser's state after each event.
import { readFileSync } from "node:fs";
import {
  applyEvent,
  gatheredPots,
  isYetToDraw,
  owed,
  tableFrom,
} from "../../merlion/web/static/js/state/table.js";

const states = JSON.parse(readFileSync(0, "utf8")).map((stream) => {
  const table = tableFrom(stream[0][1]);
  return stream.map(([channel, event]) => {
    applyEvent(table, channel, event);
    const derived = { owed: owed(table), isYetToDraw: isYetToDraw(table) };
    return structuredClone({ ...table, ...derived, gathered: gatheredPots(table) });
  });
});
console.log(JSON.stringify(states));
