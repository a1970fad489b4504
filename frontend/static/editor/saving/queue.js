/** The next sentence to correct, fetched while the person still works on this one. */

/** @import {SentenceRecord} from "../records.js" */
/** @import {Request} from "./outbox.js" */

export class Queue {
  /** @type {{after: number, record: SentenceRecord} | null} */
  #ready = null;
  #latest = 0;

  /**
   * @param {Request} request
   * @param {() => string[]} unsent The sentences whose saves the server has not taken yet.
   */
  constructor(request, unsent) {
    this.request = request;
    this.unsent = unsent;
  }

  /**
   * @param {number} after
   * @returns {Promise<SentenceRecord | null>} Null when none is left.
   */
  async fetch(after) {
    const turn = ++this.#latest;
    const record = await this.request("GET", `sentences/${after}/next/?except=${this.unsent()}`);
    if (turn === this.#latest) this.#ready = record && { after, record };
    return record;
  }

  /**
   * Errors are ignored, because the sentence is fetched again when it is needed.
   * @param {number} after
   */
  prefetch(after) {
    return this.fetch(after).catch(() => null);
  }

  /** @param {number} after */
  peek(after) {
    return this.#ready?.after === after ? this.#ready.record : null;
  }
}
