/** A person's decisions about arcs. Each is one undo step, with the arcs that move because of it. */

import { relationsUnder } from "./parser/guesses.js";
import { named } from "./parser/listening.js";
import { mend } from "./parser/mending.js";
import { withChecked } from "./parser/standing.js";
import { commit, guessesOf, noting, passedIds, select, selected } from "./state.js";
import { attach, setArc } from "./tree/arcs.js";
import { BLANK, EditError, ROOT, tokenAt, withCells, wordsOf } from "./tree/sentence.js";
import { setCell } from "./tree/words.js";

/** @import {State} from "./state.js" */
/** @import {Swap} from "./tree/arcs.js" */
/** @import {Sentence} from "./tree/sentence.js" */

const OFFERED_HEADS = 3;

/**
 * The parser's likeliest arcs for the selected word.
 * @param {State} state
 */
export function offeredArcs(state) {
  const heads = guessesOf(state).get(state.selection)?.heads ?? [];
  return heads.slice(0, OFFERED_HEADS).map(({ head, probability, relations }) => ({
    head,
    probability,
    relation: relations[0]?.[0] ?? BLANK,
  }));
}

/**
 * Attach a word and pin its arc. If no `relation` is given, a relation that the parser had chosen is
 * replaced by its best one for the new head, and one that a person or the upload gave is kept.
 * @param {State} state
 * @param {string} id
 * @param {string} head
 * @param {string} [relation]
 */
export function attachWord(state, id, head, relation) {
  const { mending, rootRelation } = state.settings;
  const severalRoots = state.record.several_roots;
  const word = tokenAt(state.sentence, id);
  const attached = attach(state.sentence, id, head, { severalRoots, rootRelation });
  const isOpen =
    ["proposed", "attached"].includes(word.standing) ||
    tokenAt(attached.sentence, id).deprel === BLANK;
  const suggested =
    mending && isOpen && head !== word.head
      ? relationsUnder(guessesOf(state).get(id), head)[0]?.[0]
      : undefined;
  const label = relation ?? suggested;
  let sentence = label
    ? setArc(attached.sentence, id, { head, relation: label })
    : attached.sentence;
  sentence = withCells(sentence, id, { standing: isOpen && !relation ? "attached" : "decided" });
  if (mending) {
    const passed = passedIds(select(state, id));
    sentence = mend(sentence, guessesOf(state), { severalRoots, swap: attached.swap, passed });
  }
  const moved = movedArcs(state.sentence, sentence).filter((other) => other !== id);
  const next = commit(select(state, id), sentence, { moved });
  return noting(next, explain(sentence, id, attached.swap, moved));
}

/**
 * The words whose arcs differ between two trees over the same words.
 * @param {Sentence} before
 * @param {Sentence} after
 */
export function movedArcs(before, after) {
  const old = wordsOf(before);
  return wordsOf(after)
    .filter(({ head, deprel }, index) => head !== old[index].head || deprel !== old[index].deprel)
    .map(({ id }) => id);
}

/**
 * @param {Sentence} sentence
 * @param {string} id
 * @param {Swap | null} swap
 * @param {string[]} moved
 */
function explain(sentence, id, swap, moved) {
  const quoted = (/** @type {string} */ word) => `“${tokenAt(sentence, word).form}”`;
  const { head } = tokenAt(sentence, id);
  let deed = `${quoted(id)} ${head === ROOT ? "is a root" : `depends on ${quoted(head)}`}.`;
  if (swap) deed = `${quoted(swap.promoted)} and ${quoted(swap.demoted)} swapped roles.`;
  const mended = moved.filter((word) => word !== swap?.promoted && word !== swap?.demoted);
  if (!mended.length) return deed;
  const names = named(mended.map((word) => tokenAt(sentence, word)));
  return `${deed} The parser also moved ${names}. One undo takes it all back.`;
}

/**
 * @param {State} state
 * @param {number} rank From 0.
 */
export function takeOfferedArc(state, rank) {
  const arc = offeredArcs(state)[rank];
  if (!arc) throw new EditError("The parser has no such guess for this word.");
  return attachWord(state, state.selection, arc.head, arc.relation);
}

/**
 * Pin the selected word's arc and tags as they stand, which also removes their doubt marks.
 * @param {State} state
 */
export function confirmWord(state) {
  const word = withChecked(selected(state));
  const arc =
    word.head === BLANK ? {} : { standing: /** @type {const} */ ("decided"), staleDeps: false };
  return commit(state, withCells(state.sentence, word.id, { ...word, ...arc }), {
    moved: state.moved,
  });
}

/** @param {State} state @param {Parameters<typeof setCell>[2]} column @param {string} text */
export const editCell = (state, column, text) =>
  commit(state, setCell(state.sentence, state.selection, column, text));
