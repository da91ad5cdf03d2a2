/**
 * Views describe elements with `h`, and `render` brings the page into line. Elements are kept and
 * patched, so focus, typing and animations survive a redraw. Strings only ever become text nodes,
 * so nothing that a player types is markup.
 *
 * @typedef {Record<string, any>} Props Attributes, `on...` handlers, `value`, `checked`, `vars`
 *   (CSS variables), `key` (identity among siblings) and `after` (called with the element).
 * @typedef {{tag: string, props: Props, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | false | null | undefined} Leaf
 * @typedef {Child[]} Children
 * @typedef {Leaf | Children} Child
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, VNode | string>} */
const drawnFrom = new WeakMap();

/**
 * @param {string} tag With any classes, as in "div.seat.own".
 * @param {Props} props
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const all = [...classes, props.class].flat().filter(Boolean).join(" ");
  // An absent child keeps its place as empty text, so that its siblings keep their elements.
  const flat = /** @type {any[]} */ (children).flat(Infinity).map((child) => child || "");
  return { tag: name, props: { ...props, class: all || null }, children: flat };
}

/**
 * @param {Element} parent
 * @param {(VNode | string)[]} children
 */
export function render(parent, children) {
  const keys = keysOf(children);
  const nodes = [...parent.childNodes];
  const oldKeys = keysOf(nodes.map((node) => drawnFrom.get(node) ?? ""));
  const old = new Map(nodes.map((node, index) => [oldKeys[index], node]));
  const wanted = new Set(keys);
  // Moving an element would lose its focus, so those that go are taken out first.
  for (const [key, node] of old) if (!wanted.has(key)) node.remove();

  let next = parent.firstChild;
  children.forEach((child, index) => {
    const node = old.get(keys[index]) ?? create(parent, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, child);
  });
}

/** @param {(VNode | string)[]} children */
function keysOf(children) {
  let unkeyed = 0;
  return children.map((child) => {
    if (typeof child === "string") return `#${unkeyed++}`;
    return `${child.tag} ${"key" in child.props ? `=${child.props.key}` : unkeyed++}`;
  });
}

/**
 * @param {Element} parent
 * @param {VNode | string} child
 * @returns {ChildNode}
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {any} node
 * @param {VNode | string} child
 */
function patch(node, child) {
  const before = drawnFrom.get(node);
  if (child === before) return;
  drawnFrom.set(node, child);
  if (typeof child === "string") {
    node.data = child;
    return;
  }
  const had = typeof before === "object" ? before.props : {};
  const { value, checked, vars, after, ...props } = child.props;
  for (const name of Object.keys({ ...had, ...props })) {
    if (["value", "checked", "vars", "after", "key"].includes(name)) continue;
    if (props[name] !== had[name]) setProp(node, name, props[name]);
  }
  for (const [name, setting] of Object.entries(vars ?? {})) {
    if (setting !== had.vars?.[name]) node.style.setProperty(`--${name}`, setting);
  }
  render(node, child.children);
  if (value !== undefined && (!before || node.value !== `${value}`)) node.value = value;
  if (checked !== undefined) node.checked = checked;
  after?.(node, !before);
}

/**
 * @param {any} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  const isAbsent = value === null || value === undefined;
  if (name.startsWith("on")) element[name] = value;
  else if (isAbsent || (value === false && !name.startsWith("aria-")))
    element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
}
