// Views describe the page with h(), and patch() brings the real page into line. Elements are kept where they can be,
// so a change from another screen never takes away the focus or a half-typed name. Text never becomes markup.

const SVG = "http://www.w3.org/2000/svg";
const HOOKS = ["key", "onmount", "onupdate"];

/** @type {WeakMap<EventTarget, VirtualNode>} */
const drawn = new WeakMap();

/**
 * Describes an element. A new `key` makes a new one. `onmount` and `onupdate` are given it once it is on the page.
 * @param {string} name a tag with its classes, such as "button.primary"
 * @param {Props | View} [first] @param {View[]} others @returns {VirtualNode}
 */
export function h(name, first, ...others) {
  const [tag, ...classes] = name.split(".");
  const hasProps = first?.constructor === Object && !Object.hasOwn(/** @type {object} */ (first), "tag");
  const props = { .../** @type {Props} */ (hasProps ? first : {}) };
  if (tag === "button") props.type = "button";
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  /** @type {any[]} */
  const children = hasProps || first === undefined ? others : [first, ...others];
  return { tag, key: props.key, props, children: children.flat(Infinity) };
}

/** @param {Element} parent @param {View[]} children */
export function patch(parent, children) {
  /** @type {(() => unknown)[]} */
  const hooks = [];
  patchChildren(parent, children, hooks);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {View[]} children @param {(() => unknown)[]} hooks */
function patchChildren(parent, children, hooks) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const isElement = child && typeof child === "object";
    const node = isElement ? element(parent, old, /** @type {VirtualNode} */ (child), hooks) : text(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

/** A child that is left out becomes an empty text, so that its siblings keep their places. @param {Node} old @param {View} child */
function text(old, child) {
  const data = child || child === 0 ? String(child) : "";
  if (!(old instanceof Text)) return document.createTextNode(data);
  if (old.data !== data) old.data = data;
  return old;
}

/** @param {Element} parent @param {Node} old @param {VirtualNode} view @param {(() => unknown)[]} hooks */
function element(parent, old, view, hooks) {
  const { tag, key, props } = view;
  const kept = drawn.get(old)?.tag === tag && drawn.get(old).key === key;
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  const made = () => (inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag));
  const node = /** @type {HTMLInputElement} */ (kept ? old : made());
  const before = kept ? drawn.get(old).props : {};
  for (const hook of [!kept && props.onmount, props.onupdate]) if (hook) hooks.push(() => hook(node));
  for (const name in { ...before, ...props }) {
    if (!HOOKS.includes(name) && (before[name] !== props[name] || name === "value")) setProp(node, name, props[name]);
  }
  drawn.set(node, view);
  patchChildren(node, view.children, hooks);
  return node;
}

/** @param {HTMLInputElement} node @param {string} name @param {any} value */
function setProp(node, name, value) {
  // A listener, and never the property: there, a handler that happens to return false cancels the key or the swipe.
  if (name.startsWith("on")) node.addEventListener(name.slice(2), relay);
  else if (name === "style")
    node.style.cssText = value || ""; // the page's policy forbids the attribute
  else if (name === "value") {
    if (node !== document.activeElement) node.value = value ?? "";
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** @param {Event} event */
function relay(event) {
  const handler = drawn.get(event.currentTarget).props[`on${event.type}`];
  if (handler) handler(event);
}
