/** Edits made as CoNLL-U text. A run of typing is one undo step. */

import { commit, showing } from "./state.js";
import { alignIds } from "./tree/alignment.js";
import { readSentence } from "./tree/conllu.js";
import { translated } from "./tree/differences.js";
import { withArc } from "./tree/enhanced.js";
import { EditError, mapWords, wordsOf } from "./tree/sentence.js";
import { respelled } from "./tree/spacing.js";

/** @import {State} from "./state.js" */
/** @import {Sentence} from "./tree/sentence.js" */

/** @param {State} state @param {string} text @returns {State} */
export function typeText(state, text) {
  const origin = state.typing?.origin ?? state.sentence;
  let sentence;
  try {
    sentence = following(origin, readSentence(text));
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    return { ...state, note: null, typing: { text, origin, error: error.message } };
  }
  const next =
    state.sentence === origin
      ? commit({ ...state, typing: null }, sentence)
      : showing(state, { sentence, selection: state.selection, moved: [] });
  return { ...next, typing: { text, origin, error: null } };
}

/**
 * Give typed text what other edits get: pins, and DEPS and `# text` that follow.
 * @param {Sentence} origin
 * @param {Sentence} typed
 */
function following(origin, typed) {
  const ids = alignIds(origin, typed);
  const earlier = new Map(wordsOf(origin).map((word) => [ids.get(word.id), translated(word, ids)]));
  const pinned = mapWords(typed, (word) => {
    const old = earlier.get(word.id);
    if (!old) return { ...word, standing: "decided" };
    if (old.head === word.head && old.deprel === word.deprel)
      return { ...old, ...word, standing: old.standing };
    const moved = withArc(
      { ...word, head: old.head, deprel: old.deprel },
      { head: word.head, relation: word.deprel },
    );
    return { ...(old.deps === word.deps ? moved : word), standing: "decided" };
  });
  const keptComments = typed.comments.join("\n") === origin.comments.join("\n");
  return keptComments ? respelled(origin, pinned) : pinned;
}
