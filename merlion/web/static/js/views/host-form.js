/** The form that makes a game or edits one, with the room's preview of what it says. */
/** @import {Draft} from "../hosting/draft.js" */
/** @import {Refusal} from "../lib/connection.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Command, Preview, Settings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { MAX_COMMAND_BYTES } from "../lib/connection.js";
import { h } from "../lib/dom.js";
import { chips, count, duration, localTime } from "../lib/format.js";
import { hasPassed } from "../lib/redraw.js";
import { room } from "../state/room.js";
import { settingsFields } from "./host-fields.js";
import { knownVariants } from "./rules.js";
import { signInForm } from "./sign-in.js";
import { levelsTable, prizesTable } from "./structure.js";
import { bound, field, figures, local, panel, sentences } from "./widgets.js";

/** The room gives 120 previews a minute. */
const SETTLE_MS = 600;
const USUAL_PEOPLE = 6;

/**
 * @param {Draft} draft
 * @param {{kind: string, club?: string, listed?: boolean} | {game: string}} subject What `preview`
 *   is to describe. The room previews no league.
 * @param {{label: string, send: (settings: Settings) => Promise<void>, extras?: Child}} submit
 */
export function hostForm(draft, subject, { label, send, extras }) {
  const name = `preview ${Object.values(subject)}`;
  const state = local(name, {
    people: `${USUAL_PEOPLE}`,
    /** The settings as they were last drawn, when they changed, and the last that had settled. */
    latest: "",
    changedAt: -Infinity,
    settled: /** @type {Command | null} */ (null),
    /** Why the room would not take the latest settings when they were submitted. */
    refusal: /** @type {Refusal | null} */ (null),
  });
  draft.variants = knownVariants();
  const { settings, faults } = draft.read();
  const people = Number.parseInt(state.people) || USUAL_PEOPLE;
  const command = { cmd: "preview", ...subject, settings, people };
  if (JSON.stringify(command) !== state.latest) {
    const changedAt = state.latest ? performance.now() : -Infinity;
    Object.assign(state, { latest: JSON.stringify(command), changedAt, refusal: null });
  }
  if (hasPassed(state.changedAt + SETTLE_MS)) state.settled = command;
  /** @type {Answer<Preview>} */
  const { data, error } =
    draft.kind === "fastfold" ? { at: 0 } : room.queries.get(name, state.settled ?? command);
  if (data) draft.implied = data.settings;
  const refusal = state.refusal ?? error;
  const allFaults = { ...(refusal && faultOf(refusal, draft)), ...faults };
  const hasFaults = Object.keys(allFaults).length > 0;

  async function submit() {
    try {
      if (Object.keys(faults).length === 0) return await send(settings);
    } catch (thrown) {
      const refused = /** @type {Refusal} */ (thrown);
      if (!faultOf(refused, draft)) throw refused;
      state.refusal = refused;
    }
    setTimeout(() =>
      /** @type {HTMLElement} */ (document.querySelector("[aria-invalid=true]"))?.focus(),
    );
    throw new Error("Mend the marked fields first.");
  }

  const peopleField = field(
    "People expected",
    h("input", { ...bound(state, "people"), inputmode: "numeric" }),
  );
  return h(
    "div.columns.host-form",
    {},
    h("div.panel", {}, settingsFields(draft, allFaults)),
    panel(
      "Summary",
      h(
        "div.summary",
        {},
        hasFaults
          ? Object.values(allFaults).map((fault) => h("p.loss", {}, fault))
          : error
            ? h("p.loss", {}, error.message)
            : data && summary(data),
      ),
      draft.kind === "tournament" && peopleField,
      !hasFaults && data && forecast(data),
      extras,
      signInForm(label, submit, { takesFocus: false }),
    ),
  );
}

/**
 * The room's refusal in the form's own words, by the key of the field that it belongs beside.
 * @param {Refusal} refusal
 * @param {Draft} draft
 * @returns {Record<string, string> | null} Null if it is about no field on view.
 */
function faultOf({ code, field: key, message }, draft) {
  if (code === "too_long" && String(draft.typed.levels).length > MAX_COMMAND_BYTES / 4) {
    const limit = `The room takes ${chips(MAX_COMMAND_BYTES)} bytes of settings`;
    return { levels: `This sheet is too long. ${limit}, so leave out some rows or columns.` };
  }
  const fields = draft.groups.flatMap((group) => group.fields);
  if (!key || !fields.some((each) => each.key === key)) return null;
  const labelOf = (/** @type {string} */ quoted, /** @type {string} */ named) => {
    const found = fields.find((each) => each.key === named);
    return found?.format === "flag" ? `“${found.label}”` : (found?.label ?? quoted);
  };
  return { [key]: message.replace(/^'levels' row/, "Row").replace(/'(\w+)[^' ]*'/g, labelOf) };
}

/** @param {Preview} preview */
function summary({ summary: lines, settings }) {
  const start = settings.start ? [`It starts at ${localTime(settings.start)}.`] : [];
  return sentences([...lines, ...start]);
}

/** @param {Preview} preview */
function forecast({ structure, players, pool, prizes, likely_seconds }) {
  if (!structure) return null;
  const fiveMinutes = 300;
  const likely = Math.max(1, Math.round(likely_seconds / fiveMinutes)) * fiveMinutes;
  return h(
    "div.forecast",
    {},
    figures(
      ["Likely to last", duration(likely)],
      [`Pool for ${count(players, "player")}`, chips(pool)],
    ),
    pool > 0 && prizesTable(prizes),
    h("details", { key: "levels" }, h("summary", {}, "See the levels"), levelsTable(structure)),
  );
}
