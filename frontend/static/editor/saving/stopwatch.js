/** Counts the time that a person really works on a sentence. */

/** A longer pause than this, between two keys or pointer moves, counts only this much. */
const LONGEST_PAUSE_MS = 30_000;

export class Stopwatch {
  #total = 0;

  /** @param {() => number} now In milliseconds. */
  constructor(now = () => performance.now()) {
    this.now = now;
    this.last = now();
  }

  touch() {
    const now = this.now();
    this.#total += Math.min(now - this.last, LONGEST_PAUSE_MS);
    this.last = now;
  }

  /** The seconds counted so far, after which the count starts again. */
  lap() {
    this.touch();
    const seconds = Math.round(this.#total / 100) / 10;
    this.#total = 0;
    return seconds;
  }
}
