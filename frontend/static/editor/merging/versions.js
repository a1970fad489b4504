/**
 * Prepares three versions of a sentence for merging, and numbers the merged lines again.
 *
 * While they are merged, lines are known by keys instead of IDs, so that a word which only got a
 * new number has not changed. A line of the base has its ID there as its key. A line that one side
 * added has `o` (ours, here called mine) or `t` (theirs) before its ID in that side: `o4`, `t3.1`.
 */

import { align, signature } from "../tree/alignment.js";
import { withReferences } from "../tree/references.js";
import { isMultiword, isWord, spanOf } from "../tree/sentence.js";

/** @import {Hunk} from "../tree/alignment.js" */
/** @import {Sentence, Token} from "../tree/sentence.js" */
/** @typedef {"mine" | "theirs"} Side */
/** @typedef {Map<string, Token>} Lines By key. A line keeps its ID, but refers to others by key. */
/**
 * A stretch of the base whose words one side or both have changed. `runs` says where each side's
 * lines for it start and end.
 * @typedef {{start: number, end: number, runs: Record<Side, number[]>, changedBy: Set<Side>}} Region
 */

export const SIDES = /** @type {const} */ (["mine", "theirs"]);

/** @template T @param {(side: Side) => T} make @returns {Record<Side, T>} */
export const bySide = (make) => ({ mine: make("mine"), theirs: make("theirs") });

export class Versions {
  /** @param {Sentence} base @param {Record<Side, Sentence>} trees */
  constructor(base, trees) {
    const alignments = bySide((side) => align(base.tokens, trees[side].tokens));
    const baseKeys = base.tokens.map(({ id }) => id);
    this.trees = trees;
    this.baseKeys = baseKeys;
    this.regions = regionsOf(bySide((side) => alignments[side].hunks));
    this.keys = bySide((side) =>
      trees[side].tokens.map(
        ({ id }, index) =>
          baseKeys[alignments[side].sources.get(index) ?? -1] ?? (side === "mine" ? "o" : "t") + id,
      ),
    );
    for (const region of this.regions.filter((each) => this.agreeOn(each))) {
      const shared = this.run(region, "mine");
      this.keys.theirs.splice(region.runs.theirs[0], shared.length, ...shared);
    }
    this.base = keyed(base, baseKeys);
    this.sides = bySide((side) => keyed(trees[side], this.keys[side]));
  }

  /** @param {Region} region @param {Side} side */
  run(region, side) {
    return this.keys[side].slice(...region.runs[side]);
  }

  /**
   * Whether both sides made the same change to the words.
   * @param {Region} region
   */
  agreeOn({ runs }) {
    const lines = bySide((side) => this.trees[side].tokens.slice(...runs[side]).map(signature));
    return lines.mine.join("\n") === lines.theirs.join("\n");
  }

  /**
   * Whether each multiword token covers the same words as in a side, and overlaps no other.
   * @param {Lines} lines
   */
  keepsMultiwordsWhole(lines) {
    const known = SIDES.map((side) => coveredWords(this.sides[side]));
    const covered = coveredWords(lines);
    const words = [...covered.values()].flat();
    return (
      words.length === new Set(words).size &&
      [...covered].every(([key, each]) => known.some((side) => `${side.get(key)}` === `${each}`))
    );
  }
}

/**
 * Overlapping hunks form one region. So does an insertion with a hunk that it touches.
 * @param {Record<Side, Hunk[]>} hunks
 */
function regionsOf(hunks) {
  const inOrder = SIDES.flatMap((side) => hunks[side].map((hunk) => ({ ...hunk, side })));
  inOrder.sort((a, b) => a.start - b.start || a.end - b.end);
  /** @type {Region[]} */
  const regions = [];
  const shift = bySide(() => 0);
  for (const { start, end, newStart, newEnd, side } of inOrder) {
    let region = regions.at(-1);
    const touches = start === region?.end && (start === end || region.start === region.end);
    if (!region || (start >= region.end && !touches)) {
      region = { start, end, runs: bySide((each) => [start + shift[each]]), changedBy: new Set() };
      regions.push(region);
    }
    region.end = Math.max(region.end, end);
    region.changedBy.add(side);
    shift[side] += newEnd - newStart - (end - start);
    for (const each of SIDES) region.runs[each][1] = region.end + shift[each];
  }
  return regions;
}

/** @param {Sentence} sentence @param {string[]} keys @returns {Lines} */
function keyed({ tokens }, keys) {
  const byId = new Map(tokens.map(({ id }, index) => [id, keys[index]]));
  return new Map(
    tokens.map((line, index) => [keys[index], withReferences(line, (id) => byId.get(id) ?? id)]),
  );
}

/** @param {Token} line */
const lengthOf = (line) => spanOf(line).last - spanOf(line).first + 1;

/**
 * The keys of each multiword token's words.
 * @param {Lines} lines
 */
function coveredWords(lines) {
  /** @type {Map<string, string[]>} */
  const covered = new Map();
  const all = [...lines];
  for (const [index, [key, line]] of all.entries()) {
    if (!isMultiword(line)) continue;
    const following = all.slice(index).flatMap(([other, each]) => (isWord(each) ? [other] : []));
    covered.set(key, following.slice(0, lengthOf(line)));
  }
  return covered;
}

/**
 * Give the lines their IDs. References to the `missing` keys are removed.
 * @param {Lines} lines
 * @param {Set<string>} missing
 * @returns {Token[]}
 */
export function numbered(lines, missing) {
  const ids = new Map();
  let [word, emptyNode] = [0, 0];
  for (const [key, line] of lines) {
    if (isMultiword(line)) {
      ids.set(key, `${word + 1}-${word + lengthOf(line)}`);
      continue;
    }
    [word, emptyNode] = isWord(line) ? [word + 1, 0] : [word, emptyNode + 1];
    ids.set(key, emptyNode ? `${word}.${emptyNode}` : `${word}`);
  }
  const rename = (/** @type {string} */ key) => (missing.has(key) ? null : (ids.get(key) ?? key));
  return [...lines].map(([key, line]) => ({ ...withReferences(line, rename), id: ids.get(key) }));
}
