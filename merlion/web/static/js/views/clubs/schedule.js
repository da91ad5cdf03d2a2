/** The page that makes a club's game recur. */
/** @import {Club, Settings} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { go } from "../../lib/router.js";
import { changeClub } from "../../state/clubs.js";
import { hostForm } from "../host-form.js";
import { backButton, formPage, presetDraft } from "../host.js";
import { bound, detail, field, local, panel, select } from "../widgets.js";

const WEEKS = {
  every: "Every week",
  first: "First of the month",
  second: "Second of the month",
  third: "Third of the month",
  fourth: "Fourth of the month",
  last: "Last of the month",
};
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @param {Club} club */
export function schedulePage(club) {
  const state = local("recurrence", { week: "every", day: "Friday", time: "19:30" });
  const { draft, chooser } = presetDraft(`schedule ${club.club}`, "recurring");
  const { kind } = draft;
  const zone = club.settings.timezone.replaceAll("_", " ");

  /** @param {Settings} settings */
  async function send(settings) {
    if (!state.time) throw new Error("Give the time at which it starts.");
    const start = `${state.week} ${state.day} ${state.time}`;
    await changeClub(club, "schedule", { kind, settings: { ...settings, start } });
    go("club", club.club);
  }

  const days = Object.fromEntries(WEEKDAYS.map((day) => [day, day]));
  const opening =
    kind === "cash"
      ? "Each night's table opens at that time, and deals once two have sat down."
      : "Each night's entry opens a day before, and the tournament starts by itself.";
  return formPage(
    ["Schedule a game", detail(club.name)],
    backButton("club", club.club),
    panel(
      "When",
      h(
        "div.fields.recurrence",
        {},
        field(
          "Day",
          select(days, state.day, (day) => (state.day = day)),
        ),
        field("Time", h("input", { ...bound(state, "time"), type: "time" })),
        field(
          "Repeats",
          select(WEEKS, state.week, (week) => (state.week = week)),
        ),
      ),
      h("p.hint", {}, `In the club's time zone, ${zone}. ${opening}`),
    ),
    chooser,
    hostForm(draft, { kind, club: club.club }, { label: "Schedule the game", send }),
  );
}
