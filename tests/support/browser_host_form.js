// Reads host forms from stdin, and prints the keys that each shows and what it would send.
import { readFileSync } from "node:fs";
import { Draft } from "../../merlion/web/static/js/hosting/draft.js";
import { PRESETS } from "../../merlion/web/static/js/hosting/presets.js";

const forms = JSON.parse(readFileSync(0, "utf8")).map(({ kind, filled, ...fields }) => {
  const draft = Object.assign(new Draft(kind, filled), fields);
  const keys = draft.groups.flatMap((group) => group.fields.map(({ key }) => key));
  return { keys, ...draft.read() };
});
console.log(JSON.stringify({ forms, presets: PRESETS }));
