/** @import {Child, Props, VNode} from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { redraw } from "../lib/redraw.js";
import { href } from "../lib/router.js";

/** @type {Map<string, any>} */
const states = new Map();

/**
 * A view's own state, such as what has been typed into it.
 * @template {object} T
 * @param {string} key
 * @param {T} initial
 * @returns {T & {problem?: string, isBusy?: boolean}}
 */
export function local(key, initial) {
  if (!states.has(key)) states.set(key, initial);
  return states.get(key);
}

/** @param {string} key */
export function forgetLocal(key) {
  states.delete(key);
}

/** Drop every view's state, so that nothing of one player's passes to the next. */
export function clearLocalState() {
  states.clear();
}

/** A page that is opened again should not greet the player with an old complaint. */
export function clearProblems() {
  for (const state of states.values()) state.problem = "";
}

/**
 * A handler that runs `work`, and notes in `state` why it failed.
 * @param {{problem?: string, isBusy?: boolean}} state
 * @param {(event: any) => unknown} work
 */
export function attempt(state, work) {
  return async (/** @type {Event | undefined} */ event = undefined) => {
    if (event?.type === "submit") event.preventDefault();
    if (state.isBusy) return;
    Object.assign(state, { problem: "", isBusy: true });
    try {
      await work(event);
    } catch (error) {
      state.problem = error instanceof Error ? error.message : String(error);
    }
    state.isBusy = false;
    redraw();
  };
}

/**
 * @param {string | undefined} text
 * @param {string} [id]
 */
export const problem = (text, id) => h("p.problem", { role: "alert", id }, text);

/**
 * @param {Child} label
 * @param {(event: any) => unknown} work
 * @param {Props} props
 */
export function button(label, work, props = {}) {
  const onclick = (/** @type {Event} */ event) => {
    work(event);
    redraw();
  };
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * The props that tie an input or a select to a field of `state`.
 * @param {Record<string, any>} state
 * @param {string} name
 */
export function bound(state, name, onChange = () => {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    Object.assign(state, { [name]: target.value, problem: "" });
    onChange();
    redraw();
  };
  return { value: state[name], oninput };
}

/**
 * As an input's `after`, this gives it the focus when it appears.
 * @param {HTMLElement} input
 * @param {boolean} isNew
 */
export const focusWhenNew = (input, isNew) => isNew && input.focus();

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/**
 * A password's box, with a button that reveals it until it is next emptied.
 * @param {string} label
 * @param {Record<string, any>} state
 * @param {string} name Its field in `state`.
 * @param {Props} props
 */
export function passwordField(label, state, name, props) {
  const view = local(`reveal ${label}`, { isShown: false, wasEmpty: true });
  const isEmpty = !state[name];
  if (isEmpty && !view.wasEmpty) view.isShown = false;
  view.wasEmpty = isEmpty;
  const input = h("input", {
    ...bound(state, name),
    type: view.isShown ? "text" : "password",
    // Once it is revealed, a phone would otherwise take it for prose.
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    ...props,
  });
  const toggle = button(
    [view.isShown ? "Hide" : "Show", h("span.unseen", {}, ` ${label.toLowerCase()}`)],
    () => (view.isShown = !view.isShown),
    { class: "link" },
  );
  return h("div.password", {}, field(label, input), toggle);
}

/**
 * @param {Record<string, string>} options The text of each, by its value.
 * @param {string} value
 * @param {(value: string) => unknown} choose
 * @param {Props} props
 */
export function select(options, value, choose, props = {}) {
  const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    choose(target.value);
    redraw();
  };
  return h(
    "select",
    { value, oninput, ...props },
    Object.entries(options).map(([key, text]) => h("option", { key, value: key }, text)),
  );
}

/**
 * The links between the parts of one page.
 * @param {string} label
 * @param {Record<string, Child>} titles By the last part of each address, which is "" for the first.
 * @param {string} current
 * @param {string[]} page The parts of the page's own address.
 */
export function sectionLinks(label, titles, current, page) {
  const links = Object.entries(titles).map(([key, title]) => {
    const link = key ? href(...page, key) : href(...page);
    return h("a", { key, href: link, "aria-current": key === current ? "page" : null }, title);
  });
  return h("nav.sections", { "aria-label": label }, links);
}

/**
 * A list's row, whose button opens its controls and closes any other row's.
 * @param {{chosen: string, problem?: string}} state The list's.
 * @param {{name: string, key?: string, verb?: string}} row
 * @param {Child} about
 * @param {(() => Child) | false} controls
 */
export function managedRow(state, { name, key = name, verb = "Manage" }, about, controls) {
  const isChosen = state.chosen === key;
  const choose = () => Object.assign(state, { chosen: isChosen ? "" : key, problem: "" });
  return h(
    "li.stack-of",
    { key },
    h(
      "div.row.spread",
      {},
      h("div", {}, about),
      controls &&
        button(verb, choose, { "aria-label": `${verb} ${name}`, "aria-expanded": isChosen }),
    ),
    controls && isChosen && h("div.stack-of", {}, controls(), problem(state.problem)),
  );
}

/**
 * @param {string} label
 * @param {VNode[]} rows
 * @param {string} whenEmpty
 */
export const rowList = (label, rows, whenEmpty) =>
  rows.length ? h("ul.rows", { "aria-label": label }, rows) : h("p.muted", {}, whenEmpty);

/** @param {Child[]} text A row's second line. */
export const detail = (...text) => h("small.muted.detail", {}, ...text);

/** @param {string} text */
export const badge = (text) => h("span.badge", {}, text);

/** @param {string[]} lines */
export const sentences = (lines) =>
  h(
    "ul.sentences",
    {},
    lines.map((line) => h("li", {}, line)),
  );

/** @param {number} net */
export const netAmount = (net) =>
  h("span", { class: net > 0 ? "gain" : net < 0 && "loss" }, signed(net));

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {() => unknown} toggle
 */
export function checkbox(label, checked, toggle) {
  const onchange = () => {
    toggle();
    redraw();
  };
  return h(
    "label.option",
    { key: label },
    h("input", { type: "checkbox", checked, onchange }),
    label,
  );
}

/** @param {string} name Isolated, so that one in a right-to-left script cannot reorder its line. */
export const playerName = (name) => h("bdi", {}, name);

/** @param {([string, Child] | false | null | undefined)[]} pairs */
export function figures(...pairs) {
  const items = pairs.map(
    (pair) => pair && h("div", {}, h("dt", {}, pair[0]), h("dd", {}, pair[1])),
  );
  return h("dl.figures", {}, items);
}

/**
 * @param {string} label
 * @param {string[]} headings One that starts with ">" heads a column of numbers.
 * @param {{key: string | number, cells: Child[], isOwn?: boolean}[]} rows
 */
export function dataTable(label, headings, rows) {
  const side = (/** @type {number} */ column) => ({
    class: headings[column][0] === ">" && "number",
  });
  const head = headings.map((text, column) =>
    h("th", { scope: "col", ...side(column) }, text.replace(">", "")),
  );
  const body = rows.map(({ key, cells, isOwn }) =>
    h(
      "tr",
      { key, class: isOwn && "own" },
      cells.map((cell, column) => h("td", side(column), cell)),
    ),
  );
  return h(
    "table.data",
    { "aria-label": label },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (title, ...children) =>
  h("section.panel", { key: title }, h("h2", {}, title), ...children);
