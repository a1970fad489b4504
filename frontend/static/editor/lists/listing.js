/**
 * Reads a list of sentences from a page that includes parts/queue.html. Its items are the links to
 * the editor in the page's `main`, or in the `data-queue-scope` element around the include.
 */

/** @typedef {{id: number, word: string | null}} Item */
/**
 * @typedef {object} Listing One page of a list.
 * @property {string} name
 * @property {Item[]} items
 * @property {number} first The first item's number in the whole list.
 * @property {number} total
 * @property {string | null} next The address of the following page.
 */

/** @param {string} address @returns {Item | null} */
export function itemAt(address) {
  const [, id, word] =
    /^\/sentences\/(\d+)\/(?:\?[^#]*)?(?:#word=([\d.]+)|#.*)?$/.exec(address) ?? [];
  return id ? { id: Number(id), word: word ?? null } : null;
}

/** @param {Item} a @param {Item} b */
export const isSameItem = (a, b) => a.id === b.id && a.word === b.word;

/** @param {Element} inside A marker or a link. */
export const scopeOf = (inside) => inside.closest("[data-queue-scope], main");

/** @param {ParentNode} page */
export const markersIn = (page) =>
  /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-queue]")]);

/** @param {HTMLElement} marker @returns {Listing} */
export function readListing(marker) {
  const scope = scopeOf(marker);
  const links = [...(scope?.querySelectorAll('a[href^="/sentences/"]') ?? [])];
  const linked = links
    .filter((link) => scopeOf(link) === scope)
    .flatMap((link) => itemAt(link.getAttribute("href") ?? "") ?? []);
  const items = linked.filter((item, index) => !index || !isSameItem(item, linked[index - 1]));
  const { queue = "", first, total, next } = marker.dataset;
  return {
    name: queue,
    items,
    first: Number(first),
    total: Number(total) || items.length,
    next: next ?? null,
  };
}

/**
 * A list is named by its page's address, with its own name as the fragment.
 * @param {string} address
 */
export function partsOf(address) {
  const [page, ...name] = address.split("#");
  return { page, name: name.join("#") };
}

/**
 * @param {string} page An address on this site.
 * @param {string} name
 * @returns {Promise<Listing | null>} Null if the page no longer has the list.
 */
export async function fetchListing(page, name) {
  const response = await fetch(page, { mode: "same-origin" });
  if (response.url.includes("/accounts/login/") || response.status >= 500)
    throw new Error("The rest of the list could not be read. Reload the page to try again.");
  const markers = markersIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  const marker = markers.find(({ dataset }) => !name || dataset.queue === name);
  return marker ? readListing(marker) : null;
}

/**
 * Where this tab keeps a list, so that mended rows stay in it after a reload.
 * @param {string} address
 */
export const storageKey = (address) => `treemend:list:${address}`;
