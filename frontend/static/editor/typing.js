/** Edits made as CoNLL-U text. A run of typing is one undo step. */

import { withChecked } from "./parser/standing.js";
import { TAG_COLUMNS } from "./rows.js";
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
    sentence = following(origin, { ...origin, ...readSentence(text) });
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
 * Treat typed text like any other edit: pin what changed, and update DEPS and `# text`.
 * @param {Sentence} origin
 * @param {Sentence} typed
 */
function following(origin, typed) {
  const ids = alignIds(origin, typed);
  const earlier = new Map(wordsOf(origin).map((word) => [ids.get(word.id), translated(word, ids)]));
  const pinned = mapWords(typed, (word) => {
    const old = earlier.get(word.id);
    if (!old) return { ...word, standing: "decided" };
    const retyped = TAG_COLUMNS.filter((column) => old[column] !== word[column]);
    const { checkedTags, proposedTags } = withChecked(old, retyped);
    const tags = retyped.length ? { checkedTags, proposedTags } : {};
    if (old.head === word.head && old.deprel === word.deprel)
      return { ...old, ...word, ...tags, standing: old.standing };
    const moved = withArc(
      { ...word, head: old.head, deprel: old.deprel },
      { head: word.head, relation: word.deprel },
    );
    return {
      ...(old.deps === word.deps ? moved : word),
      checkedTags,
      proposedTags,
      standing: "decided",
    };
  });
  const keptComments = typed.comments.join("\n") === origin.comments.join("\n");
  return keptComments ? respelled(origin, pinned) : pinned;
}
