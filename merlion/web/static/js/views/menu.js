/** @import {Child, Props} from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { button } from "./widgets.js";

/** The key of the one menu that is open, if any. */
let open = "";

/** @param {Event} event A choice closes the menu, as Escape or a click elsewhere does. */
function close(event) {
  const isToggle = event.target instanceof Element && event.target.closest(".menu > button");
  if (!open || (event instanceof KeyboardEvent ? event.key !== "Escape" : isToggle)) return;
  open = "";
  // The item that has the focus is about to go, and keys would then reach nothing.
  const items = document.activeElement?.closest(".menu-items");
  items?.parentElement?.querySelector("button")?.focus();
  redraw();
}
for (const type of ["click", "keydown", "hashchange"]) addEventListener(type, close);

/**
 * A button that opens a list of buttons and links.
 * @param {string} key
 * @param {Child} face
 * @param {string} label
 * @param {Child[]} items
 * @param {Props} props
 */
export function menu(key, face, label, items, props = {}) {
  const isOpen = open === key;
  const toggle = () => (open = isOpen ? "" : key);
  return h(
    "div.menu",
    { key },
    button(face, toggle, { "aria-label": label, "aria-expanded": isOpen, ...props }),
    isOpen && h("div.menu-items", { role: "group", "aria-label": label }, ...items),
  );
}
