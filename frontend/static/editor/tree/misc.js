/** MISC entries when two words become one, or a word is deleted. */

import { joinItems, miscValue, nameOf, splitItems, withMisc } from "./cells.js";

/** @import {Token} from "./sentence.js" */

/** Entries that are lists, each with what stands between its members. */
const LISTS = { Cxn: ",", CxnElt: ",", Discourse: ";", PDTB: ";", XML: "" };
/** Entries that mark where a stretch of text starts, and so outlive its first word. */
const STARTS = /** @type {const} */ (["Discourse", "PDTB"]);

/**
 * The first token's MISC, with the entries that only the others have.
 * @param {Token[]} tokens
 */
export function joinedMisc([first, ...others]) {
  const items = splitItems(first.misc);
  for (const item of others.flatMap((token) => splitItems(token.misc))) {
    if (!items.some((known) => nameOf(known) === nameOf(item))) items.push(item);
  }
  return joinItems(items);
}

/**
 * Give the word that two have become the lists of both, and the time from the start of the first
 * to the end of the second.
 * @param {Token} joined
 * @param {Token} left
 * @param {Token} right
 */
export function withBothSides(joined, left, right) {
  const [start, end] = [miscValue(left, "AlignBegin"), miscValue(right, "AlignEnd")];
  const timed = start && end && withMisc(withMisc(joined, "AlignBegin", start), "AlignEnd", end);
  return Object.entries(LISTS).reduce(
    (token, [name, separator]) =>
      withList(token, name, [miscValue(left, name), miscValue(right, name)], separator),
    timed || joined,
  );
}

/** @param {Token} token @param {string} name @param {string[]} values @param {string} separator */
const withList = (token, name, values, separator) =>
  withMisc(token, name, values.filter(Boolean).join(separator));

/**
 * Pass on what a deleted word marked for a longer stretch: the start of a discourse unit, and
 * XML tags whose other halves are on other words.
 * @param {Token[]} tokens Without the deleted word.
 * @param {Token} deleted
 */
export function withStretchesOf(tokens, deleted) {
  const xml = miscValue(deleted, "XML").replace(/<(\w+)[^>]*>.*<\/\1>|<[^>]*\/>/g, "");
  const [closing, opening] = [/<\/[^>]*>/g, /<[^/][^>]*>/g].map(
    (tags) => xml.match(tags)?.join("") ?? "",
  );
  const [before, after] = [-1, 1].map((step) =>
    tokens.find(({ id }) => id === `${Number(deleted.id) + step}`),
  );
  return tokens.map((token) => {
    let heir = token;
    if (token === (after ?? before)) {
      heir = withList(heir, "XML", [opening, miscValue(heir, "XML")], "");
      for (const name of STARTS)
        heir = withList(heir, name, [miscValue(deleted, name), miscValue(heir, name)], LISTS[name]);
    }
    if (token !== (before ?? after)) return heir;
    return withList(heir, "XML", [miscValue(heir, "XML"), closing], "");
  });
}
