/** Values kept in the browser's storage under one prefix, or in memory if that fails. */

/** @template T */
export class LocalStore {
  /**
   * What could not be stored, and so would not survive a reload.
   * @type {Map<string, T>}
   */
  unstored = new Map();

  /**
   * @param {() => Storage} storage A function, because reading `localStorage` can throw.
   * @param {string} prefix
   */
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
  }

  /** @param {string | number} name @returns {T | null} */
  get(name) {
    try {
      return (
        this.unstored.get(`${name}`) ??
        JSON.parse(this.storage().getItem(this.prefix + name) ?? "null")
      );
    } catch {
      return null;
    }
  }

  /** @param {string | number} name @param {T} value */
  set(name, value) {
    try {
      this.storage().setItem(this.prefix + name, JSON.stringify(value));
      this.unstored.delete(`${name}`);
    } catch {
      this.unstored.set(`${name}`, value);
    }
  }

  /** @param {string | number} name */
  remove(name) {
    this.unstored.delete(`${name}`);
    if (this.#storedNames().includes(`${name}`)) this.storage().removeItem(this.prefix + name);
  }

  names() {
    return [...new Set([...this.#storedNames(), ...this.unstored.keys()])];
  }

  /** @returns {T[]} */
  values() {
    return this.names().flatMap((name) => this.get(name) ?? []);
  }

  #storedNames() {
    try {
      const storage = this.storage();
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      return keys
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }
}
