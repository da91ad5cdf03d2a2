/**
 * A list that changes by itself must not put another row under a finger. Its rows keep their
 * places while it is being touched, and one that has just moved takes no tap.
 */
/** @import {VNode} from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { drawingNumber, hasPassed } from "../lib/redraw.js";
import { local } from "./widgets.js";

const HOLD_MS = 2000;
const SETTLE_MS = 400;

/** @typedef {{key: string, head: VNode, rows: VNode[]}} Section Every row has a unique `key`. */

/**
 * @param {string} name
 * @param {Section[]} sections
 * @param {string} filter When the player changes this, they expect the rows to move at once.
 */
export function steadyList(name, sections, filter) {
  const state = local(`steady ${name}`, {
    shown: sections,
    filter,
    drawnIn: 0,
    touchedAt: -Infinity,
    /** @type {Map<string, number>} When each row or head last came or moved, by its key. */
    movedAt: new Map(),
  });
  if (state.drawnIn !== drawingNumber() - 1 || state.filter !== filter)
    Object.assign(state, { shown: sections, filter, touchedAt: -Infinity, movedAt: new Map() });
  state.drawnIn = drawingNumber();

  const [before, wanted] = [keysOf(state.shown), keysOf(sections)];
  const isHeld = `${before}` !== `${wanted}` && !hasPassed(state.touchedAt + HOLD_MS);
  state.shown = isHeld ? inOldPlaces(state.shown, sections) : sections;
  if (!isHeld)
    for (const [index, key] of wanted.entries())
      if (key !== before[index]) state.movedAt.set(key, performance.now());
  for (const [key, at] of state.movedAt) if (hasPassed(at + SETTLE_MS)) state.movedAt.delete(key);

  /** @param {VNode} node */
  const guarded = (node, key = node.props.key) =>
    withProps(node, { "data-moved": state.movedAt.has(key) });
  const touch = () => (state.touchedAt = performance.now());
  return h(
    "div.steady-list",
    { onpointerdown: touch, onpointermove: touch, ontouchmove: touch },
    state.shown.map(({ key, head, rows }) =>
      h(
        "section",
        { key },
        guarded(head, key),
        rows.length > 0 &&
          h(
            "ul.games",
            {},
            rows.map((row) => guarded(row)),
          ),
      ),
    ),
  );
}

/** @param {Section[]} sections */
const keysOf = (sections) =>
  sections.flatMap(({ key, rows }) => [key, ...rows.map((row) => row.props.key)]);

/**
 * @param {VNode} node
 * @param {Record<string, boolean>} props
 */
const withProps = (node, props) => ({ ...node, props: { ...node.props, ...props } });

/**
 * Put the latest rows where the shown ones are. One that has gone keeps its place, but does nothing.
 * @param {Section[]} shown
 * @param {Section[]} latest
 */
function inOldPlaces(shown, latest) {
  const fresh = new Map(latest.flatMap(({ rows }) => rows.map((row) => [row.props.key, row])));
  return shown.map(({ key, head, rows }) => ({
    key,
    head: latest.find((section) => section.key === key)?.head ?? head,
    rows: rows.map((row) => fresh.get(row.props.key) ?? withProps(row, { inert: true })),
  }));
}
