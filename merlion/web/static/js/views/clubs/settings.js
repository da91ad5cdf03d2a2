/** A club's settings, which an owner may change, and the ways to leave or end it. */
/** @import {Club} from "../../protocol.js" */
import { FORMATS } from "../../hosting/formats.js";
import { OWN_TIME_ZONE } from "../../hosting/presets.js";
import { h } from "../../lib/dom.js";
import { parseChips } from "../../lib/format.js";
import { redraw } from "../../lib/redraw.js";
import { go } from "../../lib/router.js";
import { confirmed } from "../../lib/typing.js";
import { changeClub } from "../../state/clubs.js";
import { room } from "../../state/room.js";
import {
  attempt,
  button,
  checkbox,
  field,
  local,
  panel,
  problem,
  select,
  sentences,
} from "../widgets.js";

/** @type {Record<string, string>} */
const SEASON_LENGTHS = {
  month: "A month",
  quarter: "A quarter",
  year: "A year",
  manual: "Until a manager ends it",
};
/** @type {Record<string, string>} */
const LABELS = {
  name: "Club name",
  timezone: "Time zone",
  points: "Points by place",
  best: "Results that count",
};
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

/**
 * @param {string} zone
 * @param {(zone: string) => unknown} choose
 */
export function timeZoneField(zone, choose) {
  const names = [OWN_TIME_ZONE, ...ZONES, zone].map((each) => [each, each.replaceAll("_", " ")]);
  return field(LABELS.timezone, select(Object.fromEntries(names), zone, choose));
}

/** @param {Club} club */
export function settingsSection(club) {
  const { approve, timezone, season } = club.settings;
  const summary = sentences([
    `Its time zone is ${timezone.replaceAll("_", " ")}.`,
    `A season lasts ${SEASON_LENGTHS[season].toLowerCase()}.`,
    approve ? "A manager approves each new member." : "Anyone with the invitation can join.",
  ]);
  return h(
    "div.columns",
    {},
    h("div", {}, panel("Settings", club.role === "owner" ? settingsForm(club) : summary)),
    h("div", {}, leavingPanel(club)),
  );
}

/** @param {string} text */
function parsePoints(text) {
  try {
    return FORMATS.percentages.read(text);
  } catch {
    throw new Error("Type the points for each place, such as 10/6/4/2.");
  }
}

/** @param {Club} club Only what has been touched is sent, so another owner's changes stay. */
function settingsForm(club) {
  const state = local(`settings ${club.club}`, { typed: /** @type {Record<string, any>} */ ({}) });
  const { points, best } = club.settings;
  /** @type {Record<string, any>} */
  const shown = {
    ...club.settings,
    name: club.name,
    points: points.join("/"),
    best: best || "",
    ...state.typed,
  };
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    state.typed[key] = value;
    state.problem = "";
    redraw();
  };
  const box = (/** @type {string} */ key, hint = "") =>
    h(
      "div.setting",
      {},
      field(
        LABELS[key],
        h("input", {
          value: shown[key],
          oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set(key)(target.value),
          "aria-describedby": hint ? `${key}-hint` : null,
        }),
      ),
      hint && h("p.hint", { id: `${key}-hint` }, hint),
    );
  async function save() {
    const changes = { ...state.typed };
    if (!Object.keys(changes).length) throw new Error("You have changed nothing yet.");
    if ("points" in changes) changes.points = parsePoints(changes.points);
    if ("best" in changes) changes.best = parseChips(changes.best.trim() || "0");
    await changeClub(club, "clubset", changes);
    state.typed = {};
    room.announce("The club's settings are saved.");
  }
  return h(
    "form.settings-form",
    { onsubmit: attempt(state, save) },
    box("name"),
    checkbox("A manager approves each new member", shown.approve, () =>
      set("approve")(!shown.approve),
    ),
    h(
      "div.setting",
      {},
      timeZoneField(shown.timezone, set("timezone")),
      h("p.hint", {}, "A game that is scheduled already keeps its zone."),
    ),
    field("A season lasts", select(SEASON_LENGTHS, shown.season, set("season"))),
    box("points", "Such as 10/6/4/2. If blank, 10 × √(entrants ÷ place)."),
    box("best", "Each player's best so many tournaments. If blank, all."),
    h("p.hint", {}, "New rules apply to the whole of the present season, and not to past ones."),
    h("button.primary", {}, "Save the settings"),
    problem(state.problem),
  );
}

/** @param {Club} club */
function leavingPanel(club) {
  const state = local(`leave ${club.club}`, {});
  const owners = club.members.filter(({ role }) => role === "owner").length;
  const isOwner = club.role === "owner";
  /**
   * @param {string} label
   * @param {string} question
   * @param {string} cmd
   */
  const exit = (label, question, cmd, fields = {}) => {
    const work = () => confirmed(question) && changeClub(club, cmd, fields).then(() => go("clubs"));
    return button(label, attempt(state, work), { class: "danger" });
  };
  const resigning = `Leave ${club.name}? You will need an invitation to come back.`;
  const disbanding = `Disband ${club.name}? That closes its games, and deletes its seasons for good.`;
  return panel(
    "Leaving",
    isOwner && owners === 1
      ? h("p.muted", {}, "You are the only owner. To leave, first make someone else an owner.")
      : exit("Leave the club", resigning, "resign"),
    isOwner && exit("Disband the club", disbanding, "disband", { confirm: true }),
    problem(state.problem),
  );
}
