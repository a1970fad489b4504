/**
 * Applies to an element only what the server has changed since it last sent it. The rest stays in
 * place, with the person's focus, typing and half-made click, and whatever a script has drawn.
 */

/**
 * Each element of the page, as the server last sent it.
 * @type {WeakMap<Element, Element>}
 */
const served = new WeakMap();

/** @param {Element} shown Before any script has changed it. @param {Element} source */
export function remember(shown, source = /** @type {Element} */ (shown.cloneNode(true))) {
  served.set(shown, source);
  for (const [index, child] of [...shown.children].entries())
    remember(child, source.children[index]);
}

/** @param {Element} shown @param {Element} newer */
export function patch(shown, newer) {
  const older = served.get(shown);
  if (!older || older.isEqualNode(newer)) return;
  served.set(shown, newer);
  for (const { name } of older.attributes) {
    if (!newer.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of newer.attributes) {
    if (older.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, newer);
}

/** @param {Element} shown @param {Element} newer */
function patchChildren(shown, newer) {
  let unmatched = [...shown.children];
  const wanted = [...newer.childNodes].map((node) => {
    if (!(node instanceof Element)) return document.importNode(node);
    const at = unmatched.findIndex((child) => isSame(served.get(child), node));
    if (at < 0) return copyOf(node);
    const kept = unmatched[at];
    unmatched = unmatched.slice(at + 1);
    patch(kept, node);
    return kept;
  });
  const staying = new Set(wanted);
  for (const child of [...shown.childNodes]) if (!staying.has(child)) child.remove();
  // An element that is moved loses its focus, so the new ones go in around those that stay.
  let next = shown.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else shown.insertBefore(node, next);
  }
}

/**
 * Without an id, every attribute must agree, so that a button never takes on another's action.
 * @param {Element | undefined} older
 * @param {Element} newer
 */
function isSame(older, newer) {
  if (older?.tagName !== newer.tagName) return false;
  return older.id ? older.id === newer.id : older.cloneNode().isEqualNode(newer.cloneNode());
}

/** @param {Element} source */
function copyOf(source) {
  const copy = document.importNode(source, true);
  remember(copy, source);
  return copy;
}
