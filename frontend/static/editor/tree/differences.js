/** What changed between two versions of a sentence, word by word. */

import { alignIds } from "./alignment.js";
import { readDeps, writeDeps } from "./enhanced.js";
import { COLUMNS, tokenAt } from "./sentence.js";

/** @import {Column, Sentence, Token} from "./sentence.js" */
/** @typedef {{before: Token | null, after: Token | null, columns: Column[]}} Difference */

/** Stands for a head that has no counterpart in the other version. */
export const GONE = "?";

/**
 * A token with the heads that it names renumbered.
 * @param {Token} token
 * @param {Map<string, string>} ids
 * @returns {Token}
 */
export function translated(token, ids) {
  const follow = (/** @type {string} */ id) => ids.get(id) ?? GONE;
  const arcs = readDeps(token.deps);
  const isUnmoved = arcs.every(({ head }) => follow(head) === head);
  const deps = isUnmoved
    ? token.deps
    : writeDeps(arcs.map((arc) => ({ ...arc, head: follow(arc.head) })));
  return { ...token, id: follow(token.id), head: follow(token.head), deps };
}

/**
 * Changed and added tokens in their new order, then the removed ones. Renumbering is no change.
 * @param {Sentence} from
 * @param {Sentence} to
 * @returns {Difference[]}
 */
export function differences(from, to) {
  const ids = alignIds(from, to);
  const origins = new Map([...ids].map(([before, after]) => [after, before]));
  const present = to.tokens.flatMap(
    /** @returns {Difference[]} */ (after) => {
      const origin = origins.get(after.id);
      if (!origin) return [{ before: null, after, columns: [] }];
      const before = tokenAt(from, origin);
      const expected = translated(before, ids);
      const isSame = (/** @type {Column} */ column) =>
        expected[column] === after[column] ||
        (expected[column].includes(GONE) && before[column] === after[column]);
      const columns = COLUMNS.filter((column) => !isSame(column));
      return columns.length ? [{ before, after, columns }] : [];
    },
  );
  const removed = from.tokens.filter((token) => !ids.has(token.id));
  return [...present, ...removed.map((before) => ({ before, after: null, columns: [] }))];
}

/**
 * The IDs in `to` of the tokens that are new or changed.
 * @param {Sentence} from
 * @param {Sentence} to
 */
export const changedIds = (from, to) =>
  differences(from, to).flatMap(({ after }) => (after ? [after.id] : []));
