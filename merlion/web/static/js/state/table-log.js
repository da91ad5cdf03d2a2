/** @import {Line} from "./commentary.js" */
/** @import {TableState} from "./table.js" */
import { playerStorageKey } from "../lib/address.js";
import { recall, remember } from "../lib/storage.js";
import { preferences } from "./preferences.js";
import { winnings } from "./showdown.js";

/** Chat is counted apart, so that a few busy hands cannot push it out. */
const MOST_LINES = { said: 50, other: 150 };

/**
 * @typedef {Line & {id: number}} NumberedLine
 * @typedef {{name: string, cards: string[], won: number}} HandRow
 * @typedef {{hand: string, boards: string[][], rows: HandRow[], isOwn: boolean}} HandSummary
 */

/** @param {Line} line True for chat that the player has not muted. */
export const isHeard = ({ kind, name = "" }) =>
  kind === "said" && preferences.chat && !preferences.muted.includes(name);

/** One run's commentary, chat and last hand. They are stored for the tab, to outlast a reload. */
export class TableLog {
  /** @type {NumberedLine[]} */
  lines = [];
  /** @type {HandSummary | null} */
  lastHand = null;
  /** The id of the last line that the player has had on view. */
  readUpTo = -1;
  /** @type {Map<string, {line: NumberedLine, at: number}>} What each player has said last. */
  latestChat = new Map();
  #player;
  #storageKey;

  /**
   * @param {string} run A `runKey`.
   * @param {string} player
   */
  constructor(run, player) {
    this.#player = player;
    this.#storageKey = playerStorageKey(`log.${run}`, player);
    Object.assign(this, recall("sessionStorage", this.#storageKey));
  }

  get unread() {
    const isNew = (/** @type {NumberedLine} */ { id, name }) =>
      id > this.readUpTo && name !== this.#player;
    return this.lines.filter((line) => isHeard(line) && isNew(line)).length;
  }

  /** @param {Line[]} lines */
  add(lines) {
    if (!lines.length) return;
    for (const line of lines) {
      const numbered = { ...line, id: (this.lines.at(-1)?.id ?? -1) + 1 };
      this.lines.push(numbered);
      if (line.kind === "said")
        this.latestChat.set(line.name ?? "", { line: numbered, at: performance.now() });
    }
    const said = this.lines.filter(({ kind }) => kind === "said");
    const others = this.lines.filter(({ kind }) => kind !== "said");
    const kept = [...said.slice(-MOST_LINES.said), ...others.slice(-MOST_LINES.other)];
    this.lines = kept.sort((a, b) => a.id - b.id);
    this.#save();
  }

  markRead() {
    if (!this.unread) return;
    this.readUpTo = this.lines.at(-1)?.id ?? -1;
    this.#save();
  }

  /** @param {TableState} table As its hand ended, or as the player left that hand. */
  noteHand(table) {
    if (!table.lastHand) return;
    const rows = table.seats
      .map(({ seat, name, shown }) => ({
        name,
        cards: seat === table.seat && !shown.length ? table.cards : shown,
        won: winnings(table, seat),
      }))
      .filter(({ cards, won }) => cards.length || won);
    const boards = [table.board, table.second_board].filter((board) => board.length);
    this.lastHand = { hand: table.lastHand, boards, rows, isOwn: table.cards.length > 0 };
    this.#save();
  }

  /**
   * The commentary on one hand, as far as it is kept.
   * @param {string} hand
   */
  linesOf(hand) {
    const commentary = this.lines.filter(({ kind }) => kind !== "said");
    const start = commentary.findLastIndex(({ text }) => text === `Hand ${hand}`);
    const later = start < 0 ? [] : commentary.slice(start + 1);
    const end = later.findIndex(({ kind }) => kind === "hand");
    return end < 0 ? later : later.slice(0, end);
  }

  erase() {
    remember("sessionStorage", this.#storageKey, undefined);
  }

  #save() {
    const { lines, lastHand, readUpTo } = this;
    remember("sessionStorage", this.#storageKey, { lines, lastHand, readUpTo });
  }
}
