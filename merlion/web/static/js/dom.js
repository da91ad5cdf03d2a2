/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Build an element. Strings become text nodes, so nothing that a player types is ever markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  return el("button", { type: "button", className, onclick }, label);
}

/**
 * @param {string} className
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(className, submit, ...children) {
  const element = el("form", { className }, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** A line that shows why something failed, and a way to run things so that it does. */
export function problemLine() {
  const element = el("p", { className: "problem", role: "alert" });
  /** @param {() => unknown} work */
  async function attempt(work) {
    element.textContent = "";
    try {
      await work();
    } catch (error) {
      element.textContent = error instanceof Error ? error.message : String(error);
    }
  }
  return { element, attempt };
}
