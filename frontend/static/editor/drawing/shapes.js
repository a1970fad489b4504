/**
 * Describes elements as plain values, so that drawing is pure and a redraw touches only changes.
 */

/** @typedef {Record<string, string | number | null | undefined>} Attributes */
/**
 * A shape whose `likeness` is that of the one already painted is close enough, and is skipped.
 * @typedef {{tag: string, attributes: Attributes, content: string | Shape[], likeness?: string}}
 *   Shape
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Element, Shape[]>} */
const painted = new WeakMap();

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {string | (Shape | false | null | undefined)[]} content
 * @returns {Shape}
 */
export function shape(tag, attributes = {}, content = []) {
  return {
    tag,
    attributes,
    content: typeof content === "string" ? content : content.filter((child) => !!child),
  };
}

/**
 * A class attribute from names and the conditions under which they hold.
 * @param {string} always
 * @param {Record<string, unknown>} when
 */
export function classes(always, when) {
  return [always, ...Object.keys(when).filter((name) => when[name])].join(" ");
}

/**
 * Make an element's children match the shapes.
 * @param {Element} parent
 * @param {Shape[]} shapes
 */
export function paint(parent, shapes) {
  if (!painted.has(parent)) parent.replaceChildren();
  patchChildren(parent, painted.get(parent) ?? [], shapes);
  painted.set(parent, shapes);
}

/** @param {Element} parent @param {Shape[]} before @param {Shape[]} after */
function patchChildren(parent, before, after) {
  let child = parent.firstElementChild;
  for (const [index, next] of after.entries()) {
    const following = child?.nextElementSibling ?? null;
    if (!child) parent.append(create(parent, next));
    else if (before[index].tag !== next.tag) child.replaceWith(create(parent, next));
    else if (next.likeness && next.likeness === before[index].likeness)
      after[index] = before[index];
    else if (before[index] !== next) patch(child, before[index], next);
    child = following;
  }
  for (let extra = before.length; extra > after.length; extra--) parent.lastElementChild?.remove();
}

/** @param {Element} parent @param {Shape} wanted */
function create(parent, wanted) {
  const created = document.createElementNS(
    wanted.tag === "svg" ? SVG : parent.namespaceURI,
    wanted.tag,
  );
  patch(created, shape(wanted.tag), wanted);
  return created;
}

/** @param {Element} target @param {Shape} before @param {Shape} after */
function patch(target, before, after) {
  for (const name in before.attributes) {
    if (!(name in after.attributes)) target.removeAttribute(name);
  }
  for (const name in after.attributes) {
    const value = after.attributes[name];
    if (value === before.attributes[name]) continue;
    if (value === null || value === undefined) target.removeAttribute(name);
    else target.setAttribute(name, `${value}`);
  }
  if (typeof after.content === "string") {
    if (after.content !== before.content) target.textContent = after.content;
  } else if (typeof before.content === "string") {
    target.replaceChildren();
    patchChildren(target, [], after.content);
  } else {
    patchChildren(target, before.content, after.content);
  }
}

/**
 * XML has no way to write most control characters, so they are left out.
 * @param {string} text
 */
const escaped = (text) =>
  text.replace(/\p{Cc}/gu, "").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * A shape as XML.
 * @param {Shape} shape
 * @returns {string}
 */
export function markup({ tag, attributes, content }) {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => ` ${name}="${escaped(`${value}`)}"`);
  const inner = typeof content === "string" ? escaped(content) : content.map(markup).join("");
  return `<${tag}${written.join("")}>${inner}</${tag}>`;
}
