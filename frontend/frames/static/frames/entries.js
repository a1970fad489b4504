/**
 * The MISC entries that hold frames: `Frame:k3x9=Obligation` on a trigger's words, and
 * `Frame:k3x9:Action=subtree` on an element's. They name no word, so they move with their words.
 */

import { joinItems, splitItems } from "../editor/tree/cells.js";

/** @typedef {{key: string, element: string, value: string}} Entry `element` is empty on a trigger. */

export const SUBTREE = "subtree";
export const WORD = "word";
const ENTRY = /^Frame:([0-9a-z]+)(?::([^:=]+))?=(.+)$/;

/** @param {string} text */
const encoded = (text) =>
  text.replace(
    /[\0- %:;=|]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );

/** @param {string} text */
const decoded = (text) =>
  text.replace(/%([0-7][0-9A-F])/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** @param {string} form */
export const isPunctuation = (form) => !/[\p{L}\p{N}]/u.test(form);

/** @param {string} item @returns {Entry | null} */
export function readEntry(item) {
  const [, key, element = "", value] = item.match(ENTRY) ?? [];
  return key ? { key, element: decoded(element), value: decoded(value) } : null;
}

/** @param {Entry} entry */
export const writeEntry = ({ key, element, value }) =>
  `Frame:${key}${element && `:${encoded(element)}`}=${encoded(value)}`;

/**
 * The MISC of a new part of a split word: it stays in the trigger and the spans that the word was in.
 * @param {string} misc
 */
export const sharedByParts = (misc) =>
  joinItems(
    splitItems(misc).filter((item) => {
      const entry = readEntry(item);
      return entry && (!entry.element || entry.value === WORD);
    }),
  );

/**
 * The MISC of a word whose head is deleted: it takes over the subtrees that the head stood for,
 * unless it is punctuation or already plays a part in that frame.
 * @param {{misc: string}} head
 * @param {{misc: string, form: string}} word
 */
export function inheritedFrom(head, { misc, form }) {
  if (isPunctuation(form)) return misc;
  const own = splitItems(misc);
  const keys = own.map((item) => readEntry(item)?.key);
  const inherited = splitItems(head.misc).filter((item) => {
    const entry = readEntry(item);
    return entry?.element && entry.value === SUBTREE && !keys.includes(entry.key);
  });
  return inherited.length ? joinItems([...own, ...inherited]) : misc;
}
