/**
 * Finds which lines of an edited sentence continue which lines of its earlier version. Words,
 * multiword tokens and empty nodes form one sequence. Twin of annotator/nlp/batches/alignment.py.
 */

import { BLANK, ROOT, isMultiword, isWord, spanOf } from "./sentence.js";

/** @import {Sentence, Token} from "./sentence.js" */
/**
 * The base's lines from `start` up to `end` became those from `newStart` up to `newEnd`.
 * @typedef {{start: number, end: number, newStart: number, newEnd: number}} Hunk
 */

const KINDS = ["word", "multiword token", "empty node"];

/** @param {Token} line */
const kindOf = (line) => KINDS[isWord(line) ? 0 : isMultiword(line) ? 1 : 2];

/**
 * What must be equal for two lines to count as the same piece of text.
 * @param {Token} line
 */
export function signature(line) {
  const { first, last } = spanOf(line);
  return [kindOf(line), line.form, last - first].join("\t");
}

/**
 * For each ID in `from` that has a counterpart, its ID in `to`. The root and a blank head map to
 * themselves, so that heads can be looked up directly.
 * @param {Sentence} from
 * @param {Sentence} to
 */
export function alignIds(from, to) {
  const ids = new Map([ROOT, BLANK].map((id) => [id, id]));
  for (const [index, source] of align(from.tokens, to.tokens).sources)
    ids.set(from.tokens[source].id, to.tokens[index].id);
  return ids;
}

/**
 * @param {readonly Token[]} base
 * @param {readonly Token[]} edited
 * @returns {{hunks: Hunk[], sources: Map<number, number>}} `sources` gives, for each line that
 *   continues one, the index of that line in the base.
 */
export function align(base, edited) {
  const anchors = unchangedLines(base.map(signature), edited.map(signature));
  const sources = new Map(anchors.map(([old, index]) => [index, old]));
  const hunks = [];
  let [start, newStart] = [0, 0];
  for (const [end, newEnd] of [...anchors, [base.length, edited.length]]) {
    if (start < end || newStart < newEnd) {
      const hunk = { start, end, newStart, newEnd };
      hunks.push(hunk);
      for (const [index, old] of pairsWithin(hunk, base, edited)) sources.set(index, old);
    }
    [start, newStart] = [end + 1, newEnd + 1];
  }
  return { hunks, sources };
}

/** @param {number} start @param {number} end */
const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);

/** @param {string[]} a @param {string[]} b @returns {number[][]} Pairs of indices. */
function unchangedLines(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && a[prefix] === b[prefix]) prefix++;
  while (prefix + suffix < shorter && a.at(-1 - suffix) === b.at(-1 - suffix)) suffix++;
  const middle = common(a.slice(prefix, a.length - suffix), b.slice(prefix, b.length - suffix));
  return [
    ...range(0, prefix).map((index) => [index, index]),
    ...middle.map(([i, j]) => [prefix + i, prefix + j]),
    ...range(-suffix, 0).map((back) => [a.length + back, b.length + back]),
  ];
}

/**
 * The index pairs of a longest common subsequence. One that moves no line is preferred.
 * @param {string[]} a
 * @param {string[]} b
 */
function common(a, b) {
  const lengths = range(0, a.length + 1).map(() => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    const [row, below] = [lengths[i], lengths[i + 1]];
    for (let j = b.length - 1; j >= 0; j--)
      row[j] = a[i] === b[j] ? below[j + 1] + 1 : Math.max(below[j], row[j + 1]);
  }
  const inPlace = a.flatMap((line, index) => (line === b[index] ? [[index, index]] : []));
  if (a.length === b.length && inPlace.length === lengths[0][0]) return inPlace;
  const pairs = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (lengths[i + 1][j] >= lengths[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}

/**
 * Respelled lines pair one for one. A split or joined word pairs with its first piece.
 * @param {Hunk} hunk
 * @param {readonly Token[]} base
 * @param {readonly Token[]} edited
 */
function* pairsWithin({ start, end, newStart, newEnd }, base, edited) {
  for (const kind of KINDS) {
    const old = range(start, end).filter((index) => kindOf(base[index]) === kind);
    const fresh = range(newStart, newEnd).filter((index) => kindOf(edited[index]) === kind);
    if (old.length === fresh.length) yield* fresh.map((index, nth) => [index, old[nth]]);
    else if (kind === KINDS[0]) {
      const [before, after] = [spelling(base, old), spelling(edited, fresh)];
      if (before.letters !== after.letters) continue;
      for (const [offset, index] of after.starts) {
        const source = before.starts.get(offset);
        if (source !== undefined) yield [index, source];
      }
    }
  }
}

/**
 * The letters of some words, and which word starts at each offset in them.
 * @param {readonly Token[]} lines
 * @param {number[]} indices
 */
function spelling(lines, indices) {
  let letters = "";
  /** @type {Map<number, number>} */
  const starts = new Map();
  for (const index of indices) {
    starts.set(letters.length, index);
    letters += lines[index].form.replace(/\s+/g, "");
  }
  return { letters, starts };
}
