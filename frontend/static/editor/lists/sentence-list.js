/**
 * A list that the editor steps through in place of the project's queue. Items are only ever added,
 * so the count stays true while mended rows drop off the listing page.
 */

import { isSameItem, partsOf } from "./listing.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {Request} from "../saving/outbox.js" */
/** @import {Item, Listing} from "./listing.js" */
/**
 * @typedef {object} Sources
 * @property {Request} request
 * @property {(page: string, name: string) => Promise<Listing | null>} fetchListing
 * @property {(listing: Listing) => void} keep Stores the items that are known so far.
 */

export class SentenceList {
  /** The item that is open, or was open last. */
  index = 0;
  /** @type {{after: number, index: number, record: SentenceRecord} | null} */
  #ready = null;
  /** The total on the page that was read last. If it has changed since, rows have moved between pages. */
  #lastTotal;

  /** @param {string} address @param {Listing} listing @param {Sources} sources */
  constructor(address, listing, sources) {
    this.address = address;
    this.listing = listing;
    this.sources = sources;
    this.#lastTotal = listing.total;
  }

  get page() {
    return partsOf(this.address).page;
  }

  get item() {
    return this.listing.items[this.index];
  }

  /** As in “12 of 106”. */
  get place() {
    const { first, total, items } = this.listing;
    const numbers = [first + this.index, Math.max(total, first + items.length - 1)];
    return numbers.map((number) => number.toLocaleString("en")).join(" of ");
  }

  /**
   * Whether the next item is another word of the same sentence.
   * @param {number} id The open sentence.
   */
  staysIn(id) {
    return this.item?.id === id && this.listing.items[this.index + 1]?.id === id;
  }

  /**
   * Note that a sentence was opened.
   * @param {number} id
   * @param {string | null} word
   * @returns {Item | undefined} Its item, if it is in the list.
   */
  arriveAt(id, word = null) {
    const { items } = this.listing;
    const expected = this.#ready?.record.id === id ? this.#ready.index : this.index;
    const nearest = [...items.keys()]
      .filter((index) => items[index].id === id)
      .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
    const index = nearest.find((each) => word && items[each].word === word) ?? nearest[0];
    this.#ready = null;
    if (index === undefined) return undefined;
    this.index = index;
    return this.item;
  }

  /**
   * The next sentence of the list. From a sentence outside the list, that is the item last left.
   * @param {number} after
   * @returns {Promise<SentenceRecord | null>} Null at the end.
   */
  async fetch(after) {
    const start = this.index;
    for (let index = start; await this.has(index); index++) {
      const { id } = this.listing.items[index];
      const record = id === after ? null : await this.#recordOf(id);
      if (!record) continue;
      if (this.index === start) this.#ready = { after, index, record };
      return record;
    }
    return null;
  }

  /** @param {number} after */
  prefetch(after) {
    return this.fetch(after).catch(() => null);
  }

  /** @param {number} after */
  peek(after) {
    return this.#ready?.after === after ? this.#ready.record : null;
  }

  /**
   * Whether there is an item at an index, reading further pages if need be.
   * @param {number} index
   */
  async has(index) {
    if (index >= this.listing.items.length) await this.#readMore();
    return index >= 0 && index < this.listing.items.length;
  }

  /** @param {number} id @returns {Promise<SentenceRecord | null>} Null if it was merged or deleted. */
  #recordOf(id) {
    return this.sources.request("GET", `sentences/${id}/`).catch((error) => {
      if (error.status === 404) return null;
      throw error;
    });
  }

  /** Read on until a page has items that are new. */
  async #readMore() {
    const { fetchListing, keep } = this.sources;
    const { name, next } = this.listing;
    let page = next ? await fetchListing(next, name) : null;
    if (page?.total !== this.#lastTotal) page = await fetchListing(this.page, name);
    for (; page; page = page.next ? await fetchListing(page.next, name) : null) {
      const { items } = this.listing;
      const unseen = page.items.filter((item) => !items.some((known) => isSameItem(item, known)));
      this.#lastTotal = page.total;
      this.listing = { ...this.listing, items: [...items, ...unseen], next: page.next };
      if (unseen.length) return keep(this.listing);
    }
  }
}
