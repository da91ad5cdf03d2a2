// In a page, this lists what is too small, cut off or covered at the table that is on view.
export function tableFaults() {
  const SMALLEST_TEXT = 12;
  const SMALLEST_TARGET = matchMedia("(pointer: coarse)").matches ? 40 : 24;
  const PARTS = `header a, header button, .title > :not(.facts), .facts > *, .tools > :not(.menu),
    .menu > button, .seat > .cards:has(.card), .avatar, .plate, .remark, .dealer, .bet, .board > *,
    .pots > *, .caption:has(span), .corner > *, .controls :is(button, input, p), .prompt .words,
    .prompt .row > *, .side > *, .banner`;
  const isShown = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return width > 1 && height > 1 && !element.closest(".unseen") && !isClipped(element);
  };
  const isClipped = (element) => getComputedStyle(element).clipPath !== "none";
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const boxes = new Map();
  function boxOf(element) {
    if (!boxes.has(element)) boxes.set(element, element.getBoundingClientRect().toJSON());
    return boxes.get(element);
  }
  const nameOf = (element) => {
    const seat = all(".seat").indexOf(element.closest(".seat"));
    const text = element.textContent.slice(0, 16);
    return `${element.tagName}.${element.getAttribute("class")} "${text}" ${seat < 0 ? "" : seat}`;
  };
  const overlap = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  const spill = (box, around) =>
    Math.max(
      around.left - box.left,
      box.right - around.right,
      around.top - box.top,
      box.bottom - around.bottom,
    );
  const faults = [];

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < SMALLEST_TEXT - 0.01) faults.push(`${size} px text in ${nameOf(element)}`);
    // Only a name or a line of chat may be cut short.
    const holder = element.closest("button, .button, .plate > *, .title > :not(.facts), .caption");
    if (!holder || element.closest("bdi, .card, .unread, h1, h2")) continue;
    const range = new Range();
    range.selectNode(node);
    const { left, right } = range.getBoundingClientRect();
    if (left < boxOf(holder).left - 1 || right > boxOf(holder).right + 1)
      faults.push(`${nameOf(holder)} cuts its text`);
  }

  for (const target of all("a, button, input")) {
    const { width, height } = boxOf(target);
    if (Math.min(width, height) < SMALLEST_TARGET - 0.1)
      faults.push(`${nameOf(target)} is only ${width} by ${height}`);
  }

  for (const card of all(".card:not(.back):has(+ .card)")) {
    const next = boxOf(card.nextElementSibling).left;
    if (boxOf(card.querySelector("b")).right > next + 1)
      faults.push(`the rank of ${nameOf(card)} is covered`);
  }

  const parts = all(PARTS);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const [index, a] of parts.entries()) {
    const around = a.closest(".felt-frame") ? boxOf(a.closest(".felt-frame")) : screen;
    if (spill(boxOf(a), around) > 1) faults.push(`${nameOf(a)} is out of bounds`);
    for (const b of parts.slice(index + 1)) {
      const depth = overlap(boxOf(a), boxOf(b));
      if (depth <= 1) continue;
      const isOneSeat = a.closest(".seat") && a.closest(".seat") === b.closest(".seat");
      const isBanner = [a, b].some((part) => part.matches(".banner"));
      const isMeant = isOneSeat || (isBanner && ![a, b].some((part) => part.closest(".felt")));
      if (!isMeant) faults.push(`${nameOf(a)} and ${nameOf(b)} overlap by ${Math.round(depth)}`);
    }
  }
  return faults;
}
