// Reads one player's events and past hands from stdin. For each hand, prints the table and the
// commentary after every step, both as they were live and as the replayer rebuilds them.
import { readFileSync } from "node:fs";
import { commentOn } from "../../merlion/web/static/js/state/commentary.js";
import { framesOf } from "../../merlion/web/static/js/state/replay.js";
import { applyEvent, tableFrom } from "../../merlion/web/static/js/state/table.js";

const { snapshot, events, hands } = JSON.parse(readFileSync(0, "utf8"));
const table = tableFrom(snapshot);
const live = {};
for (const [channel, event] of events) {
  applyEvent(table, channel, event);
  if (!event.hand || channel === "your_turn") continue;
  const frames = (live[event.hand] ??= []);
  const earlier = channel === "hole_cards" ? frames.pop().lines : [];
  const lines = [...earlier, ...commentOn(channel, event, table)];
  frames.push({ table: structuredClone(table), lines });
}
console.log(JSON.stringify(hands.map((hand) => [live[hand.hand], framesOf(hand)])));
