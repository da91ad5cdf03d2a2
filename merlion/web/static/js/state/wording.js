/** The room words its notices and refusals for a terminal. They are reworded for the page here. */
import { runName, titleOf } from "./runs.js";

const COMMANDS = "addtime|close|clubs?|deal|host|join|leave|ledger|list|private|topup";

/** @type {[RegExp, string][]} Advice to type a command goes, since a button does that job. */
const REWORDINGS = [
  [/: '(topup|approve|deal) ?.*' or '.*'\.$/, "."],
  [new RegExp(`(?<=\\.) '(${COMMANDS})\\b[^']*' [^.]*\\.$`), ""],
  [/: ('admit' or 'expel' answers|'join \w+')\.$/, "."],
  [/must 'register' to be (a club's \w+\.)$/, "must set a password to be $1"],
  [/Give someone the role with '.*' it\.$/, "Make someone else an owner first, or disband it."],
  [/(?<=^Leave the club's games first): .*$/, "."],
  [/(?<=^This room is by invitation\.) .*$/, ""],
  [/ until 'back'\.$/, " until you come back."],
  [/'register' keeps your name and chips\.$/, "Set a password under Settings to register."],
];

/**
 * @param {string} text
 * @param {unknown} game The id of the game that it is about, which gives way to its title.
 */
export function reworded(text, game) {
  const plain = REWORDINGS.reduce((sofar, [from, to]) => sofar.replace(from, to), text);
  if (typeof game !== "string" || titleOf(game) === game) return plain;
  // An id has no character that is special in a pattern.
  return plain.replace(new RegExp(`(?<![\\w'-])${game}(?::(\\d+))?(?![\\w-])`, "g"), (_, run) =>
    run ? runName({ game, run: Number(run) }) : titleOf(game),
  );
}
