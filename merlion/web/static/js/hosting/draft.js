/** @import {Settings, VariantRow} from "../protocol.js" */
/** @import {Field, Use} from "./fields.js" */
import { GROUPS, LEAGUE_GROUPS } from "./fields.js";
import { FORMATS } from "./formats.js";

/** These are the values at which a setting is off, so that those that need it do not matter. */
const OFF = [undefined, null, false, 0, "seats"];

/** A host form's contents. It touches no element, and sends nothing. */
export class Draft {
  /** @type {Record<string, any>} What is in each field that the host or a preset has filled. */
  typed = {};
  /** @type {Settings} The room's values for the other fields, which follow from those. */
  implied = {};
  /** @type {Settings | null} The settings of the game that is being edited. */
  saved = null;
  /** @type {VariantRow[]} */
  variants = [];
  /** @type {Set<string>} The keys that an edit sends although they are as saved. */
  #pinned = new Set();

  /**
   * @param {string} kind
   * @param {Settings} settings
   * @param {Use} use
   */
  constructor(kind, settings = {}, use = "home") {
    this.kind = kind;
    this.use = use;
    for (const { key, format } of this.#allFields)
      if (key in settings) this.typed[key] = FORMATS[format].show(settings[key]);
  }

  /** The groups that have anything to show, each with the fields that now matter. */
  get groups() {
    return this.#allGroups
      .map(({ title, fields }) => ({ title, fields: fields.filter((f) => this.#matters(f)) }))
      .filter(({ fields }) => fields.length);
  }

  /** @param {Field} field What its input holds. */
  shown(field) {
    // A new game's default title is only a placeholder, so that it need not be deleted.
    const isNewTitle = field.key === "title" && !this.saved;
    return this.typed[field.key] ?? (isNewTitle ? "" : this.shownByDefault(field));
  }

  /** @param {Field} field */
  shownByDefault({ key, format, isOn }) {
    const value = this.implied[key] ?? this.saved?.[key];
    if (value !== undefined && value !== null) return FORMATS[format].show(value);
    const unknown = { flag: Boolean(isOn), pair: ["", ""], variant: "nlhe", levels: "regular" };
    return unknown[/** @type {keyof typeof unknown} */ (format)] ?? "";
  }

  /**
   * The settings to send, and what is wrong with any field that cannot be read. An edit has only
   * what has changed, with null for a setting that goes back to its default.
   */
  read() {
    /** @type {Settings} */
    const settings = {};
    /** @type {Record<string, string>} */
    const faults = {};
    for (const field of this.#allFields) {
      const { key } = field;
      if (!this.#matters(field)) {
        if (this.saved?.[key] && this.#matters(field, this.saved)) settings[key] = null;
      } else if (key in this.typed) {
        try {
          const value = this.#readTyped(field);
          if (this.#isToSend(field, value)) settings[key] = value;
        } catch (error) {
          faults[key] = /** @type {Error} */ (error).message;
        }
      }
    }
    return { settings, faults };
  }

  get #allGroups() {
    const isOfKind = (/** @type {{kind?: string}} */ { kind = this.kind }) => kind === this.kind;
    const isOffered = (/** @type {Field} */ { uses = [this.use], isFixed }) =>
      uses.includes(this.use) && !(isFixed && this.saved);
    const groups = this.kind === "fastfold" ? LEAGUE_GROUPS : GROUPS;
    return groups.filter(isOfKind).map(({ title, fields }) => ({
      title,
      fields: fields.filter((field) => isOfKind(field) && isOffered(field)),
    }));
  }

  get #allFields() {
    return this.#allGroups.flatMap(({ fields }) => fields);
  }

  /** @param {Field} field A blank one is null, for the default. */
  #readTyped({ key, format }) {
    const typed = this.typed[key];
    const isBlank = [typed].flat().every((text) => typeof text === "string" && !text.trim());
    return isBlank && !["levels", "variant"].includes(format) ? null : FORMATS[format].read(typed);
  }

  /**
   * @param {Field} field
   * @param {unknown} value
   */
  #isToSend({ key }, value) {
    if (!this.saved) return value !== null;
    const isSame = (/** @type {unknown} */ other) =>
      JSON.stringify(value) === JSON.stringify(other);
    // A value that is typed back as it was is still sent, if another change would move it.
    if (isSame(this.saved[key]) && key in this.implied && !isSame(this.implied[key]))
      this.#pinned.add(key);
    return this.#pinned.has(key) || !isSame(this.saved[key]);
  }

  /**
   * @param {Field} field
   * @param {Settings} [settings] These are judged in place of the form's.
   * @returns {boolean}
   */
  #matters({ key, needs, isHouseOption }, settings) {
    const valueOf = (/** @type {string} */ of) => (settings ? settings[of] : this.#valueOf(of));
    if (needs) return !OFF.includes(valueOf(needs));
    if (!isHouseOption) return true;
    const names = [valueOf("variant") ?? "nlhe"].flat();
    const played = this.variants.filter(({ name }) => names.includes(name));
    return !played.length || played.some(({ options }) => options.includes(key));
  }

  /** @param {string} key */
  #valueOf(key) {
    const field = this.#allFields.find((each) => each.key === key);
    if (!field || !this.#matters(field)) return null;
    try {
      return key in this.typed ? this.#readTyped(field) : this.saved?.[key];
    } catch {
      return this.typed[key]; // Those that need it stay on view while it is being typed.
    }
  }
}
