/** Connects the editor to the list that its address names, and moves it from item to item. */

import { nodesOf } from "../tree/sentence.js";
import { noting, select } from "../state.js";
import { fetchListing, itemAt, partsOf, storageKey } from "./listing.js";
import { SentenceList } from "./sentence-list.js";

/** @import {Editor} from "../editor.js" */
/** @import {Request} from "../saving/outbox.js" */
/** @import {State} from "../state.js" */
/** @import {Listing} from "./listing.js" */

/** The word that the address names, as in `#word=3`. */
export const linkedWord = () => itemAt(location.pathname + location.hash)?.word ?? null;

/**
 * The list in `?list=`, if it is a page of this site and can still be read.
 * @param {Request} request
 * @param {number} id The sentence to open.
 */
export async function listInAddress(request, id) {
  const address = new URLSearchParams(location.search).get("list");
  if (!address?.startsWith("/") || new URL(address, location.href).origin !== location.origin)
    return null;
  const { page, name } = partsOf(address);
  const kept = keptListing(address);
  const isKept = kept?.items.some((item) => item.id === id);
  const listing = isKept ? kept : await fetchListing(page, name).catch(() => null);
  if (!listing?.items.length) return null;
  const keep = (/** @type {Listing} */ known) => keepListing(address, known);
  keep(listing);
  return new SentenceList(address, listing, { request, fetchListing, keep });
}

/** @param {string} address @returns {Listing | null} */
function keptListing(address) {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(address)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} address @param {Listing} listing */
function keepListing(address, listing) {
  try {
    sessionStorage.setItem(storageKey(address), JSON.stringify(listing));
  } catch {
    // The list then starts again from its page after a reload.
  }
}

/**
 * Start at a word, if the sentence has it. The word that was selected does not count as visited.
 * @param {State} state
 * @param {string | null | undefined} word
 * @returns {State}
 */
export function startingAt(state, word) {
  if (!word || !nodesOf(state.sentence).some(({ id }) => id === word)) return state;
  return { ...select(state, word), visited: state.visited, note: state.note };
}

/**
 * Go to the previous or the next item without saving. Unsaved edits stay in the browser.
 * @param {Editor} editor
 * @param {number} step
 */
export async function stepInList(editor, step) {
  const { list, session } = editor;
  if (!list) return;
  const isAway = list.item.id !== editor.state.record.id;
  for (let index = list.index + (isAway ? 0 : step); await list.has(index); index += step) {
    const { id, word } = list.listing.items[index];
    const earlier = list.index;
    list.index = index;
    try {
      if (id !== editor.state.record.id) await session.visit(id);
      return editor.update((state) => ({ ...startingAt(state, word) }));
    } catch (error) {
      list.index = earlier;
      if (/** @type {{status?: number}} */ (error).status !== 404) throw error;
    }
  }
  editor.update((state) =>
    noting(state, `This is the ${step > 0 ? "last" : "first"} of the list.`),
  );
}

/**
 * What the main button does now. Outside a list it always approves.
 * @param {Editor} editor
 * @returns {"approve" | "list-next" | "accept"}
 */
export function mainAction(editor) {
  const { list, state } = editor;
  if (!list) return "approve";
  if (list.staysIn(state.record.id)) return "list-next";
  return editor.command("accept") && editor.applies("accept") ? "accept" : "approve";
}
