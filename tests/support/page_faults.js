// In a page other than a table's, this lists what is too small, cut off or covered.
export function pageFaults() {
  const SMALLEST_TEXT = 12;
  const SMALLEST_TARGET = matchMedia("(pointer: coarse)").matches ? 40 : 0;
  const main = document.querySelector("main");
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, option");
  const nameOf = (element) =>
    `${element.tagName} "${element.ariaLabel ?? element.textContent.slice(0, 24)}"`;
  const faults = [];
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.push("the page scrolls sideways");

  const lines = [];
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < SMALLEST_TEXT) faults.push(`${size} px text in ${nameOf(element)}`);
    // A list of names may be cut short, cards may be fanned, and some boxes scroll.
    if (element.closest(".names, .card, .scrolling, .log")) continue;
    const range = new Range();
    range.selectNode(node);
    const holder = element.closest("button, .button, .price, .when, td, th, dd, li, .panel, main");
    const { left, right } = holder.getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (box.left < left - 1 || box.right > right + 1) faults.push(`${nameOf(element)} is cut`);
      lines.push({ element, box });
    }
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
  const isFixed = ({ element }) => Boolean(element.closest(".host-form .sign-in"));
  for (const [index, a] of lines.entries())
    for (const b of lines.slice(index + 1))
      if (overlap(a.box, b.box) && a.element !== b.element && isFixed(a) === isFixed(b))
        faults.push(`${nameOf(a.element)} and ${nameOf(b.element)} overlap`);

  for (const target of main.querySelectorAll("a, button, input, select, summary")) {
    // A game's link is stretched over its row, and a label works its checkbox.
    const area = target.matches(".game h3 a") ? target.closest(".game") : target.closest(".option");
    const { height } = (area ?? target).getBoundingClientRect();
    if (isShown(target) && height < SMALLEST_TARGET - 0.1)
      faults.push(`${nameOf(target)} is only ${Math.round(height)} px high`);
  }
  return [...new Set(faults)];
}
