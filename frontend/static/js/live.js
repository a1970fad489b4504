/**
 * Keeps a page's `data-live` elements current, from the elements with their ids in a new copy of
 * the page. It is fetched often while any element has `data-busy`, and now and then while one has
 * `data-watched`. Each time, the document gets the event `refreshed`.
 */

import { patch, remember } from "./patching.js";
import { watchForQuiet } from "./sending.js";

const INTERVAL_MS = 1500;
const INTERVALS_WHEN_WATCHED = 3;

let latest = 0;

/** @param {string} selector */
const has = (selector) => document.querySelector(selector) !== null;

export async function refresh() {
  const turn = ++latest;
  const wasQuiet = watchForQuiet();
  const fresh = await fetchPage().catch(() => null);
  // A copy that was written during one of the person's changes could show half of it, or none.
  if (!fresh || turn !== latest || !wasQuiet()) return;
  for (const shown of document.querySelectorAll("[data-live]")) {
    const newer = fresh.getElementById(shown.id);
    if (newer) patch(shown, newer);
  }
  copyTicks(fresh);
  document.dispatchEvent(new Event("refreshed"));
}

async function fetchPage() {
  const response = await fetch(location.href, { cache: "no-store" });
  if (!response.ok) return null;
  if (response.redirected) return location.assign(response.url);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** A checkbox that saves itself shows what the server holds. @param {Document} fresh */
function copyTicks(fresh) {
  for (const box of document.querySelectorAll("input[data-api]")) {
    const newer = fresh.getElementById(box.id);
    if (box instanceof HTMLInputElement && newer) {
      box.checked = box.defaultChecked = newer.hasAttribute("checked");
    }
  }
}

export async function keepCurrent() {
  for (const part of document.querySelectorAll("[data-live]")) remember(part);
  if (!has("[data-live]:not([hidden])")) return;
  addEventListener("focus", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  // A job that ends while the server writes the page leaves neither its result there nor a sign
  // of work. So one more look follows the first, and the last that was busy.
  let wasBusy = true;
  for (let round = 1; ; round++) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    const isBusy = has("[data-busy]");
    const isDue = round % INTERVALS_WHEN_WATCHED === 0 && has("[data-watched]");
    if (isBusy || wasBusy || isDue) await refresh();
    wasBusy = isBusy;
  }
}
