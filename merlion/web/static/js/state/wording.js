/**
 * The page's words for the room's notices and refusals. The room's text says what happened, and its
 * `hint` is for terminals. What to do about it in a browser is added here.
 */
/** @import {Command} from "../protocol.js" */
import { runName, titleOf } from "./runs.js";

/** @type {Record<string, string>} By a notice's topic. */
const NOTICE_ADVICE = {
  out_of_chips: "Top up to play on.",
  refunded: "Enter again if you still want to play.",
  club_request: "Answer under the club's Members.",
  club_game: "It is in your lobby.",
};

/** @type {Record<string, string>} These replace a message. By the command and the error's code. */
const REFUSALS = {
  "resume bad_credentials": "Your saved sign-in no longer works. Log in again.",
  "password bad_credentials": "That is not your old password.",
};

/** @type {Record<string, string>} By the command and the error's code or field. */
const REFUSAL_ADVICE = {
  "guest name_taken": "Pick another, or log in if it is yours.",
  "register name_taken": "Pick another, or log in if it is yours.",
  "guest invitation": "Open the link that you were sent.",
  "register invitation": "Open the link that you were sent.",
  "back not_enough_chips": "Top up first.",
};

/** @type {Record<string, string>} The label of each argument's box, by its key or command and key. */
const LABELS = {
  name: "The name",
  password: "Password",
  old: "Old password",
  new: "New password",
  text: "The message",
  search: "The search",
  reason: "Reason",
  chips: "Chips",
  "join chips": "Buy-in",
  minutes: "Minutes",
  level: "The level",
  uses: "New names",
  days: "Days",
  people: "People expected",
  "found name": "Club name",
  "clubset name": "Club name",
  timezone: "Time zone",
  points: "Points by place",
  best: "Results that count",
  "create game": "Name in commands and links",
};

/** @param {{topic: string, text: string, game?: string | null}} notice */
export function noticeText({ topic, text, game }) {
  // A missed result belongs to no game, but names its run.
  const about = topic === "result" ? resultRun(text)?.split(":")[0] : game;
  return withAdvice(withTitle(text, about), NOTICE_ADVICE[topic]);
}

/** @param {string} text That of a `result` notice. Returns its run's key. */
export const resultRun = (text) => /[\w-]+:\d+/.exec(text)?.[0];

/**
 * @param {{code: string, message: string, field?: string | null}} error
 * @param {Command} command
 */
export function refusalText({ code, message, field }, command) {
  const { cmd, game, table } = command;
  const labelled = message.replace(/'(\w+)'/g, (quoted, key) =>
    key in command ? (LABELS[`${cmd} ${key}`] ?? LABELS[key] ?? quoted) : quoted,
  );
  const about = typeof table === "string" ? table.split(/[:/]/)[0] : game;
  const advice = REFUSAL_ADVICE[`${cmd} ${field}`] ?? REFUSAL_ADVICE[`${cmd} ${code}`];
  return REFUSALS[`${cmd} ${code}`] ?? withAdvice(withTitle(labelled, about), advice);
}

/**
 * @param {string} text
 * @param {string} [advice]
 */
const withAdvice = (text, advice) => (advice ? `${text} ${advice}` : text);

/**
 * @param {string} text
 * @param {unknown} game The id of the game that it is about, which gives way to its title.
 */
function withTitle(text, game) {
  if (typeof game !== "string" || !/^[\w-]+$/.test(game)) return text;
  const id = new RegExp(`(?<![\\w'-])${game}(?::(\\d+)(?:/(\\d+))?)?(?![\\w-])`, "g");
  return text.replace(id, (_, run, table) => {
    if (table) return `table ${table}`;
    return run ? runName({ game, run: Number(run) }) : titleOf(game);
  });
}
