// Views describe the page with h(), and patch() brings the real page into line. Elements are kept where they can be,
// so a change from another screen never takes away the focus or a half-typed name. Text never becomes markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/** `name` is a tag with its classes, such as "button.primary". Props may follow it. A new `key` makes a new element. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const { key, onmount, ...rest } = hasProps ? children.shift() : {};
  if (tag === "button") rest.type = "button";
  rest.class = [...classes, rest.class].filter(Boolean).join(" ") || null;
  return { tag, key, onmount, props: rest, children: children.flat(Infinity) };
}

export function patch(parent, children) {
  const mounted = [];
  patchChildren(parent, children, mounted);
  for (const call of mounted) call();
}

function patchChildren(parent, children, mounted) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child?.tag ? element(parent, old, child, mounted) : text(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

/** A child that is left out becomes an empty text, so that its siblings keep their places. */
function text(old, child) {
  const data = child || child === 0 ? String(child) : "";
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(data);
  if (old.data !== data) old.data = data;
  return old;
}

function element(parent, old, view, mounted) {
  let before = drawn.get(old);
  let node = old;
  if (before?.tag !== view.tag || before.key !== view.key) {
    const inSvg = view.tag === "svg" || parent.namespaceURI === SVG;
    node = inSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
    before = { props: {} };
    if (view.onmount) mounted.push(() => view.onmount(node));
  }
  for (const name in { ...before.props, ...view.props }) {
    if (before.props[name] !== view.props[name] || name === "value") setProp(node, name, view.props[name]);
  }
  drawn.set(node, view);
  patchChildren(node, view.children, mounted);
  return node;
}

function setProp(node, name, value) {
  // A listener, and never the property: there, a handler that happens to return false cancels the key or the swipe.
  if (name.startsWith("on")) node.addEventListener(name.slice(2), relay);
  else if (name === "style") node.style.cssText = value ?? ""; // the page's policy forbids the attribute
  else if (name === "value") {
    if (node !== document.activeElement) node.value = value ?? "";
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** @param {Event} event */
function relay(event) {
  drawn.get(event.currentTarget).props[`on${event.type}`]?.(event);
}
