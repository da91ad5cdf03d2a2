/** @import {Settings} from "../protocol.js" */

/** @typedef {{name: string, about: string, kind: string, settings: Settings}} Preset */

export const OWN_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const STAKES = { entry: 100, stack: 10000 };

/** @type {Preset[]} The form starts on the first. */
export const PRESETS = [
  {
    name: "Friendly cash game",
    about: "The table's own chips, so anyone can play",
    kind: "cash",
    settings: { blinds: [1, 2], own_chips: true },
  },
  {
    name: "Bankroll cash game",
    about: "Buy-ins come from bankrolls",
    kind: "cash",
    settings: { blinds: [1, 2] },
  },
  {
    name: "Quick tournament",
    about: "Short stacks and 3-minute levels",
    kind: "tournament",
    settings: { ...STAKES, levels: "turbo" },
  },
  {
    name: "Rebuy night",
    about: "Two rebuys each, and an add-on",
    kind: "tournament",
    settings: { ...STAKES, levels: "regular", rebuys: 2, addon: true, re_entries: 0 },
  },
  {
    name: "Bounty night",
    about: "Half the entry is on each head",
    kind: "tournament",
    settings: { ...STAKES, levels: "regular", bounty: 50, progressive: true },
  },
];

const DAILY = { start: "19:00", timezone: OWN_TIME_ZONE };

/** @type {Preset[]} These are an admin's, for games that the whole room can see. */
export const LISTED_PRESETS = [
  { name: "Cash game", about: "Always open", kind: "cash", settings: { blinds: [1, 2] } },
  {
    name: "Scheduled tournament",
    about: "At the times that you give",
    kind: "tournament",
    settings: { ...STAKES, ...DAILY },
  },
  {
    name: "Sit and go",
    about: "Starts when its table is full",
    kind: "tournament",
    settings: { ...STAKES, levels: "turbo", start: "full", npcs: 0 },
  },
  {
    name: "League",
    about: "Fast-fold, ranked by chips won",
    kind: "fastfold",
    settings: { ...DAILY, blinds: [50, 100], duration_seconds: 1800, min_hands: 20, npcs: 60 },
  },
];
