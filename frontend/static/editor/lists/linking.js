/** On a listing page, makes a link to the editor carry its list, just before it is followed. */

import { itemAt, markersIn, readListing, scopeOf, storageKey } from "./listing.js";

/** @param {Event} event */
function carryList({ target }) {
  const link = target instanceof Element && target.closest('a[href^="/sentences/"]');
  if (!(link instanceof HTMLAnchorElement) || !itemAt(link.getAttribute("href") ?? "")) return;
  const marker = markersIn(document).find((each) => scopeOf(each) === scopeOf(link));
  if (!marker) return;
  const listing = readListing(marker);
  const list = `${location.pathname}${location.search}#${listing.name}`;
  link.setAttribute("href", `${link.pathname}?${new URLSearchParams({ list })}${link.hash}`);
  try {
    sessionStorage.setItem(storageKey(list), JSON.stringify(listing));
  } catch {
    // Without storage, the editor fetches this page.
  }
}

// Live pages replace their links, and a link can be opened in a new tab or copied without a click.
for (const kind of ["pointerdown", "click", "contextmenu"])
  document.addEventListener(kind, carryList, true);
