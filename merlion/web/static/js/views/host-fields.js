/** The inputs of the host form are drawn here, each with its hint and its fault. */
/** @import {Draft} from "../hosting/draft.js" */
/** @import {Field} from "../hosting/fields.js" */
/** @import {Format} from "../hosting/formats.js" */
/** @import {Child, Props} from "../lib/dom.js" */
import { FORMATS } from "../hosting/formats.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { variantChooser } from "./host-variant.js";
import { checkbox, field, problem, select } from "./widgets.js";

const OWN_SHEET = "sheet";
const SHEET_EXAMPLE = "SB; BB; Ante; Minutes\n25; 50; 0; 15\n50; 100; 0; 15\nBreak; ; ; 10";
const WIDE_FORMATS = [
  "text",
  "variant",
  "pair",
  "flag",
  "levels",
  "moment",
  "times",
  "weights",
  "choice",
];
/** A phone's number pad has no separators, so only these formats ask for it. */
const NUMBER_FORMATS = ["whole", "pair", "decimal", "seconds", "minutes"];

/**
 * @param {Draft} draft
 * @param {Record<string, string>} faults By key.
 */
export function settingsFields(draft, faults) {
  return draft.groups.map(({ title, fields }) => {
    const inputs = h(
      "div.fields",
      { key: title },
      fields.map((each) => settingField(draft, each, faults[each.key])),
    );
    if (!title) return inputs;
    const hasFault = fields.some(({ key }) => faults[key]);
    const after = (/** @type {HTMLDetailsElement} */ fold) => (fold.open ||= hasFault);
    return h("details", { key: title, after }, h("summary", {}, title), inputs);
  });
}

/**
 * @param {Draft} draft
 * @param {Field} setting
 * @param {string} [fault]
 */
function settingField(draft, setting, fault) {
  const { key, format, hint } = setting;
  const props = {
    "aria-invalid": Boolean(fault),
    "aria-describedby": `${key}-${fault || !hint ? "problem" : "hint"}`,
  };
  return h(
    "div.setting",
    { key, class: (WIDE_FORMATS.includes(format) || key === "payouts") && "whole-row" },
    controlFor(draft, setting, props),
    hint && h("p.hint", { id: `${key}-hint` }, hint),
    problem(fault, `${key}-problem`),
  );
}

/**
 * @param {Draft} draft
 * @param {Field} setting
 * @param {Props} props
 * @returns {Child}
 */
function controlFor(draft, setting, props) {
  const { key, format, label, parts = [], choices = {} } = setting;
  const shown = draft.shown(setting);
  const usual = draft.shownByDefault(setting);
  const set = (/** @type {unknown} */ typed) => {
    draft.typed[key] = typed;
    redraw();
  };
  /**
   * @param {string} tag
   * @param {string} value
   * @param {(text: string) => void} onTyped
   * @param {Props} more
   */
  const box = (tag, value, onTyped, more) =>
    h(tag, {
      ...props,
      value,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => onTyped(target.value),
      inputmode: NUMBER_FORMATS.includes(format) && "decimal",
      autocomplete: "off",
      ...more,
    });

  if (format === "flag") return checkbox(label, shown, () => set(!shown));
  if (format === "variant") return variantChooser(shown, set, props);
  if (format === "choice") return field(label, select(choices, shown || "seats", set, props));
  if (format === "pair") {
    const half = (/** @type {string} */ part, /** @type {number} */ index) => {
      const setHalf = (/** @type {string} */ text) => set(shown.with(index, text));
      return field(part, box("input", shown[index], setHalf, { placeholder: usual[index] }));
    };
    return h("div.fields", {}, parts.map(half));
  }
  if (format === "levels") {
    const isSheet = !Object.hasOwn(choices, shown);
    const choose = (/** @type {string} */ name) => set(name === OWN_SHEET ? "" : name);
    const menu = { ...choices, [OWN_SHEET]: "Your own sheet" };
    const sheet = { rows: 7, placeholder: SHEET_EXAMPLE, wrap: "off", spellcheck: "false" };
    return [
      field(label, select(menu, isSheet ? OWN_SHEET : shown, choose)),
      isSheet && field("Blind sheet, pasted or typed", box("textarea", shown, set, sheet)),
    ];
  }
  const { unit } = /** @type {Format} */ (FORMATS[format]);
  const type = format === "moment" ? "datetime-local" : "text";
  const input = box("input", shown, set, { type, placeholder: usual });
  return field(unit ? `${label} (${unit})` : label, input);
}
