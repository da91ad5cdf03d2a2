/** Each player's chances when all in, from face-up cards alone, so that all viewers agree. */
/** @import {Runout} from "../poker/equity.js" */
/** @import {Rules} from "../protocol.js" */
/** @import {TableState} from "./table.js" */
import { redraw } from "../lib/redraw.js";
import { deckOf } from "../poker/deck.js";
import { RANKINGS } from "../poker/rankings.js";
import { boardSize, facesUp } from "../poker/rounds.js";

const ANSWERS_KEPT = 100;

/** @type {Map<string, number[] | null>} By the runout in JSON. Null is being worked out. */
const answers = new Map();
/** @type {Set<string>} The variants that the worker has been warmed up for. */
const warmedUp = new Set();
/** @type {Worker | null} */
let worker = null;

/**
 * Each seat's expected share of the main pot, from 0 to 1. It is null unless the hands are face
 * up with cards to come, and until the answer is ready, when the page is redrawn.
 * @param {TableState} table
 * @returns {Map<number, number> | null}
 */
export function chancesAt(table) {
  if (table.hand) warmUp(table.rules);
  const runout = runoutAt(table);
  if (!runout) return null;
  const question = JSON.stringify(runout);
  if (!answers.has(question)) ask(question);
  const shares = answers.get(question);
  return shares ? new Map(liveSeats(table).map(({ seat }, index) => [seat, shares[index]])) : null;
}

/**
 * @param {TableState} table
 * @returns {Runout | null}
 */
export function runoutAt(table) {
  const { rules, board, second_board } = table;
  if (!table.hand || table.next !== null || !hasChances(rules)) return null;
  const hands = liveSeats(table).map(({ shown }) => shown);
  if (hands.length < 2 || hands.some((hand) => !hand.length)) return null;

  const boards = second_board.length ? [board, second_board] : [board];
  const lastBoard = boards[boards.length - 1];
  const handSize = facesUp(rules).length;
  const toCome = handSize - hands[0].length + boardSize(rules) - lastBoard.length;
  if (toCome <= 0) return null;

  const deck = deckOf(rules);
  const folded = table.seats.filter(({ in_hand, up }) => !in_hand && up.length);
  const dead = folded.flatMap(({ up }) => up);
  const seen = new Set([...hands.flat(), ...boards.flat(), ...dead]);
  // In stud, everyone shares the last card if there are too few to go round.
  const needed = hands.length * handSize + dead.length + folded.length * rules.rounds[0].down;
  const toBoard = boardSize(rules) - lastBoard.length + Number(needed > deck.length);
  const unseen = deck.filter((card) => !seen.has(card));
  return { rankings: rankingsOf(rules), hands, boards, unseen, toBoard, toEach: toCome - toBoard };
}

/** @param {Rules} rules */
const rankingsOf = ({ ranking, low_ranking }) => [ranking, low_ranking ?? []].flat();

/** @param {Rules} rules What a player will draw is their choice, and so has no odds. */
function hasChances(rules) {
  const isKnown = rankingsOf(rules).every((name) => RANKINGS[name]);
  return isKnown && rules.rounds.length > 1 && !rules.rounds.some(({ draw }) => draw);
}

/**
 * Have the worker load, and rate random hands, since its first answer takes three times as long.
 * @param {Rules} rules
 */
function warmUp(rules) {
  if (warmedUp.has(rules.name)) return;
  warmedUp.add(rules.name);
  if (!hasChances(rules)) return;
  const faceUp = { hands: [[]], boards: [[]], unseen: deckOf(rules) };
  const toCome = { toBoard: boardSize(rules), toEach: facesUp(rules).length };
  ask(JSON.stringify({ rankings: rankingsOf(rules), ...faceUp, ...toCome }));
}

/** @param {TableState} table */
function liveSeats({ seats }) {
  return seats.filter(({ in_hand }) => in_hand).sort((a, b) => a.seat - b.seat);
}

/** @param {string} question */
function ask(question) {
  const [oldest] = answers.keys();
  if (answers.size >= ANSWERS_KEPT) answers.delete(oldest);
  answers.set(question, null);
  worker ??= startWorker();
  worker.postMessage(question);
}

function startWorker() {
  const url = new URL("../poker/equity-worker.js", import.meta.url);
  const started = new Worker(url, { type: "module" });
  started.onmessage = ({ data: { question, shares } }) => {
    answers.set(question, shares);
    redraw();
  };
  // If it could not be loaded, the next question tries again.
  started.onerror = () => {
    started.terminate();
    worker = null;
  };
  return started;
}
