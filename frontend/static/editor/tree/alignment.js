/** Pairs the tokens of two versions of a sentence, whose words may have been split or joined. */

import { BLANK, ROOT, isEmptyNode, isMultiword, isWord, tokensById } from "./sentence.js";

/** @import {Sentence, Token} from "./sentence.js" */

/**
 * For each ID in `from` that has a counterpart, its ID in `to`. The root and a blank head map to
 * themselves, so that heads can be looked up directly.
 * @param {Sentence} from
 * @param {Sentence} to
 */
export function alignIds(from, to) {
  const ids = new Map([
    [ROOT, ROOT],
    [BLANK, BLANK],
  ]);
  for (const kind of [isWord, isEmptyNode]) {
    for (const [a, b] of pairs(from.tokens.filter(kind), to.tokens.filter(kind)))
      ids.set(a.id, b.id);
  }
  for (const { id } of from.tokens.filter(isMultiword)) {
    const range = id
      .split("-")
      .map((end) => ids.get(end))
      .join("-");
    if (tokensById(to).has(range)) ids.set(id, range);
  }
  return ids;
}

/**
 * Equal forms pair up, and so do equally long stretches between them.
 * @param {Token[]} a
 * @param {Token[]} b
 */
function* pairs(a, b) {
  const common = commonForms(a, b);
  const inPlace = a.filter(({ form }, index) => form === b[index]?.form);
  const anchors = a.length === b.length && inPlace.length === common.length ? [] : common;
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...anchors, [a.length, b.length]]) {
    if (nextI - i === nextJ - j) while (i < nextI) yield [a[i++], b[j++]];
    if (nextI < a.length) yield [a[nextI], b[nextJ]];
    [i, j] = [nextI + 1, nextJ + 1];
  }
}

/**
 * The index pairs of a longest common subsequence of forms.
 * @param {Token[]} a
 * @param {Token[]} b
 */
function commonForms(a, b) {
  const common = [];
  let start = 0;
  while (start < a.length && a[start].form === b[start]?.form) common.push([start, start++]);
  const width = b.length - start + 1;
  const lengths = new Uint16Array((a.length - start + 1) * width);
  const at = (/** @type {number} */ i, /** @type {number} */ j) => (i - start) * width + j - start;
  for (let i = a.length - 1; i >= start; i--) {
    for (let j = b.length - 1; j >= start; j--) {
      const skipping = Math.max(lengths[at(i + 1, j)], lengths[at(i, j + 1)]);
      lengths[at(i, j)] = a[i].form === b[j].form ? lengths[at(i + 1, j + 1)] + 1 : skipping;
    }
  }
  for (let [i, j] = [start, start]; i < a.length && j < b.length;) {
    if (a[i].form === b[j].form) common.push([i++, j++]);
    else if (lengths[at(i + 1, j)] >= lengths[at(i, j + 1)]) i++;
    else j++;
  }
  return common;
}
