/** Every setting that a host may choose is listed here, in the groups and the order of the form. */
/** @import {FORMATS} from "./formats.js" */

/**
 * @typedef {"home" | "recurring" | "listed"} Use A form makes one home game, a club's recurring
 *   game, or an admin's game for the whole room.
 *
 * @typedef {object} Field
 * @property {string} key As in the config.
 * @property {string} label
 * @property {keyof typeof FORMATS} format
 * @property {"cash" | "tournament"} [kind] The only kind of game that has it.
 * @property {Use[]} [uses] The only forms that have it.
 * @property {string} [hint]
 * @property {string[]} [parts] The labels of a pair's inputs.
 * @property {Record<string, string>} [choices]
 * @property {string} [needs] The key of a setting that must be on for this one to matter.
 * @property {boolean} [isHouseOption] Only some variants take it.
 * @property {boolean} [isFixed] It cannot change once the game is made.
 * @property {boolean} [isOn] A flag's default, which shows until the room has given it.
 */

const CASH = /** @type {const} */ ({ kind: "cash" });
const TOURNAMENT = /** @type {const} */ ({ kind: "tournament" });

/**
 * @param {string} key
 * @param {string} label
 * @param {Field["format"]} format
 * @param {Partial<Field>} more
 * @returns {Field}
 */
const field = (key, label, format, more = {}) => ({ key, label, format, ...more });

const ID = field("id", "Name in commands and links", "text", {
  uses: ["listed"],
  hint: "Letters, digits and hyphens. If blank, it is made from the title.",
});
const TIME_ZONE = field("timezone", "Time zone", "text", { uses: ["listed"] });

/** @param {string} others What else the start may be. */
const startTimes = (others) =>
  field("start", "Starts", "times", {
    uses: ["listed"],
    hint: `Such as 19:00, or Fri 7:30pm; first Sat 8pm. Or else ${others}.`,
  });

/** @typedef {{title: string, kind?: string, fields: Field[]}} Group */

/** @type {Group[]} */
export const LEAGUE_GROUPS = [
  {
    title: "",
    fields: [
      field("title", "Title", "text"),
      ID,
      field("variant", "Game", "variant"),
      field("blinds", "Blinds", "pair", { parts: ["Small blind", "Big blind"] }),
      field("duration_seconds", "Length", "minutes"),
      field("min_hands", "Hands to be ranked", "whole"),
      field("seats", "Seats at a table", "whole"),
      field("npcs", "Computer players", "whole"),
      startTimes("on-demand, for whenever someone joins"),
      TIME_ZONE,
    ],
  },
];

/** @type {Group[]} All but the first are folded away. */
export const GROUPS = [
  {
    title: "",
    fields: [
      field("title", "Title", "text"),
      ID,
      field("variant", "Game", "variant"),
      field("blinds", "Blinds", "pair", { ...CASH, parts: ["Small blind", "Big blind"] }),
      field("entry", "Entry", "whole", TOURNAMENT),
      field("stack", "Starting chips", "whole", TOURNAMENT),
      field("seats", "Seats at a table", "whole"),
      field("npcs", "Computer players", "whole"),
      { ...startTimes("on-demand, for whenever someone enters, or full"), ...TOURNAMENT },
      { ...TIME_ZONE, ...TOURNAMENT },
    ],
  },
  {
    title: "Buy-ins and antes",
    ...CASH,
    fields: [
      field("buy_in", "Buy-in", "pair", { parts: ["Least buy-in", "Most buy-in"] }),
      field("own_chips", "The table's own chips, which touch no bankroll", "flag", {
        isFixed: true,
      }),
      field("approve", "I approve each seat and top-up", "flag", { uses: ["home", "recurring"] }),
      field("auto_start", "Deal as soon as two have sat down", "flag", { uses: ["home"] }),
      field("ante", "Ante", "whole"),
      field("big_blind_ante", "The big blind pays the ante", "flag"),
    ],
  },
  {
    title: "House options",
    ...CASH,
    fields: [
      field("straddle", "Players may straddle", "flag", { isHouseOption: true }),
      field("run_twice", "Players may run it twice", "flag", { isHouseOption: true }),
      field("bomb_pot_every", "Hands to each bomb pot", "whole", {
        isHouseOption: true,
        hint: "0 is never.",
      }),
      field("bomb_pot_ante", "Bomb pot ante", "whole", {
        needs: "bomb_pot_every",
        hint: "In big blinds.",
      }),
    ],
  },
  {
    title: "Levels and breaks",
    ...TOURNAMENT,
    fields: [
      field("levels", "Levels", "levels", {
        choices: { turbo: "Turbo", regular: "Regular", deep: "Deep" },
      }),
      field("level_seconds", "Level length", "minutes", { hint: "Unless the sheet gives one." }),
      field("break_after_seconds", "Break every", "minutes", { hint: "0 is no breaks." }),
      field("break_seconds", "Break length", "minutes"),
      field("big_blind_ante", "The big blind pays the ante", "flag"),
    ],
  },
  {
    title: "Prizes and bounties",
    ...TOURNAMENT,
    fields: [
      field("payouts", "Payouts", "percentages", { hint: "By place, such as 50/30/20." }),
      field("paid_percent", "Share of the field paid", "decimal", {
        hint: "In %, if there are no payouts.",
      }),
      field("bounty", "Bounty", "whole", { hint: "The part of the entry on each head." }),
      field("progressive", "Half of each bounty won goes on the winner's head", "flag", {
        needs: "bounty",
      }),
      field("guarantee", "Guaranteed pool", "whole", {
        uses: ["listed"],
        hint: "The house pays any shortfall.",
      }),
      field("deals", "The final table may make a deal", "flag", { isOn: true }),
    ],
  },
  {
    title: "Rebuys and the add-on",
    ...TOURNAMENT,
    fields: [
      field("rebuys", "Rebuys each", "whole"),
      field("rebuy_seconds", "Rebuy period", "minutes", { hint: "If blank, as for late entry." }),
      field("rebuy_price", "Rebuy price", "whole", { needs: "rebuys" }),
      field("rebuy_stack", "Rebuy chips", "whole", { needs: "rebuys" }),
      field("rebuy_offer_seconds", "Wait for a rebuy", "seconds", { needs: "rebuys" }),
      field("addon", "An add-on when the rebuy period ends", "flag"),
      field("addon_price", "Add-on price", "whole", { needs: "addon" }),
      field("addon_stack", "Add-on chips", "whole", { needs: "addon" }),
      field("addon_seconds", "Add-on break", "minutes", { needs: "addon" }),
    ],
  },
  {
    title: "Start and late entry",
    ...TOURNAMENT,
    fields: [
      field("start", "Start time", "moment", {
        uses: ["home"],
        hint: "Your local time. If blank, when you say.",
      }),
      field("registration_seconds", "Entry opens", "minutes", {
        needs: "start",
        hint: "Before the start.",
      }),
      field("late_seconds", "Late entry", "minutes"),
      field("re_entries", "Re-entries each", "whole"),
      field("min_players", "Fewest players", "whole"),
      field("max_players", "Most players", "whole"),
      field("last_call_seconds", "Last call", "seconds", {
        hint: "Late entry, once one player is left.",
      }),
    ],
  },
  {
    title: "Clocks",
    fields: [
      field("action_seconds", "Time to act", "seconds"),
      field("time_bank_seconds", "Time bank", "seconds"),
      field("away_seconds", "Time allowed away", "minutes"),
      field("reconnect_seconds", "Time to reconnect", "seconds", TOURNAMENT),
      field("grace_seconds", "Wait after a restart", "seconds"),
    ],
  },
  {
    title: "Spectators and more",
    fields: [
      field("spectators", "Anyone with the link may watch", "flag", { isOn: true }),
      field("registered_only", "Only players with an account may join", "flag"),
      field("hide_npcs", "Computer players are not marked", "flag", { needs: "npcs" }),
      field("npc_mix", "Computer players' styles", "weights", {
        needs: "npcs",
        hint: "With weights, such as textbook 3, equity 1.",
      }),
      field("bet_cap", "Bets on a street", "whole", { hint: "The most, in fixed limit." }),
      field("balancing", "Table balancing", "choice", {
        ...TOURNAMENT,
        choices: { seats: "Even tables", stacks: "Similar stacks together" },
      }),
      field("min_seats", "Fewest at a table", "whole", { ...TOURNAMENT, needs: "balancing" }),
      field("stack_ratio", "Largest stack ratio", "decimal", { ...TOURNAMENT, needs: "balancing" }),
      field("wait_seconds", "Wait for a seat", "seconds", { ...TOURNAMENT, needs: "balancing" }),
    ],
  },
];
