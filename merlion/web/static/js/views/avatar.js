/** A player's picture is drawn from their name alone, so it is the same for everyone, everywhere. */
/** @import {VNode} from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { memoize } from "../lib/memoize.js";

/** Each part is a path on a square of 32. */
const HAIR = [
  "",
  "M0 0h32v9Q16 3 0 9z",
  "M0 0h32v12L22 6 0 11z",
  "M0 0h32v14L16 5 0 14z",
  "M10 0h12l-6 9z",
  "M0 0h32v7l-4 3-4-3-4 3-4-3-4 3-4-3-4 3-4-3z",
];
const EYES = [
  "M11 14v1M21 14v1",
  "M9 15q2-3 4 0M19 15q2-3 4 0",
  "M11 14v1M19 15h4",
  "M7 13h18M9 15h4M19 15h4M10 16h2M20 16h2",
  "M9 13l4 2M23 13l-4 2",
];
const MOUTHS = ["M11 21q5 5 10 0", "M13 22h6", "M12 23q5 1 9-2", "M12 21h8q-4 6-8 0", "M16 22v1"];

/** @param {string} text This is the FNV-1a hash. */
const hashOf = (text) =>
  [...text].reduce(
    (hash, letter) => Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619) >>> 0,
    2166136261,
  );

export const avatar = memoize(
  /**
   * @param {string} name
   * @returns {VNode}
   */
  (name) => {
    const hash = hashOf(name.toLowerCase());
    const pick = (/** @type {string[]} */ parts, /** @type {number} */ shift) =>
      parts[(hash >>> shift) % parts.length];
    return h(
      "svg.avatar",
      { viewBox: "0 0 32 32", "aria-hidden": true, vars: { hue: hash % 360 } },
      h("path.hair", { d: pick(HAIR, 9) }),
      h("path.features", { d: pick(EYES, 15) + pick(MOUTHS, 21) }),
    );
  },
);
