/** Unsaved work in the browser's storage. Each tab has its own entries, so none replaces another's. */

import { writeSentence } from "../tree/conllu.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {LocalStore} from "./local-store.js" */
/** @import {Work} from "./work.js" */
/** @typedef {Work & {key: string}} StoredWork */

export class WorkStore {
  #tab = Math.random().toString(36).slice(2);

  /** @param {LocalStore<Work>} store */
  constructor(store) {
    this.store = store;
  }

  /** Whether some work is held in memory only, and would not survive a reload. */
  get isAtRisk() {
    return this.store.unstored.size > 0;
  }

  /**
   * The work of every tab, open or closed, the latest first.
   * @returns {StoredWork[]}
   */
  all() {
    const entries = this.store.names().flatMap((key) => {
      const work = this.store.get(key);
      return work ? [{ ...work, key }] : [];
    });
    return entries.sort((a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0));
  }

  /** The ids of the sentences that have unsaved work. */
  sentenceIds() {
    return [...new Set(this.store.names().map((key) => parseInt(key)))];
  }

  /** @param {Work} work */
  keep(work) {
    this.store.set(this.#keyOf(work.id), work);
  }

  /**
   * Forget this tab's work on a sentence.
   * @param {number} id
   */
  remove(id) {
    this.store.remove(this.#keyOf(id));
  }

  /**
   * This tab's work on a sentence. Failing that, another tab's latest becomes this tab's, since
   * the other has most often been reloaded or closed. One that is still open stores it again.
   * @param {number} id
   * @returns {Work | null}
   */
  take(id) {
    const entries = this.all().filter((work) => work.id === id);
    const own = entries.find(({ key }) => key === this.#keyOf(id));
    if (own || !entries.length) return own ?? null;
    this.keep(entries[0]);
    this.store.remove(entries[0].key);
    return entries[0];
  }

  /**
   * Drop the work that a save carried. Work that went on after that save now starts from it.
   * @param {SentenceRecord} record The server's answer.
   * @param {string} sent
   */
  settle({ id, version }, sent) {
    for (const work of this.all()) {
      if (work.id !== id || work.version >= version) continue;
      if (writeSentence(work.sentence) === sent && work.unreadable === null)
        this.store.remove(work.key);
      else if (work.sent?.includes(sent))
        this.store.set(work.key, { ...work, version, base: sent });
    }
  }

  /** @param {number} id */
  #keyOf(id) {
    return `${id}:${this.#tab}`;
  }
}
