/** Fetches the precedents for the open sentence's forms, and the tag sets that the project uses. */

import { nodesOf } from "./tree/sentence.js";

/** @import {Editor} from "./editor.js" */
/** @import {Analysis} from "./parser/guesses.js" */
/** @typedef {Analysis & {count: number}} Counted */
/**
 * `precedents` are by form. `tagSets` are combinations of UPOS, XPOS and features, commonest first.
 * @typedef {{precedents: Map<string, Counted[]>, tagSets: Counted[]}} Known
 */

/** @type {Known} */
export const NOTHING_KNOWN = { precedents: new Map(), tagSets: [] };
/** Below this many tagged words, each approval adds tag sets, so they are fetched each time. */
const FEW_WORDS = 5000;
const MOST_FORMS = 2000;

/**
 * Returns a function to call after each change of state. It asks again when the forms differ.
 * @param {Editor} editor
 */
export function knownAnalysesLoader(editor) {
  let latest = "";
  return async () => {
    const { record, sentence, known } = editor.state;
    const forms = [...new Set(nodesOf(sentence).map(({ form }) => form))].slice(0, MOST_FORMS);
    const question = [record.id, ...forms].join("\t");
    if (question === latest) return;
    latest = question;
    // The sentence that was just approved is a precedent too.
    await editor.session.outbox.flush();
    const words = known.tagSets.reduce((sum, { count }) => sum + count, 0);
    const body = { forms, with_tag_sets: words < FEW_WORDS };
    const answer = await editor.session
      .request("POST", `sentences/${record.id}/analyses/`, body)
      .catch(() => null);
    if (!answer || question !== latest) return;
    const precedents = new Map(forms.map((form, index) => [form, answer.precedents[index]]));
    editor.update((state) => ({
      ...state,
      known: { precedents, tagSets: answer.tag_sets ?? state.known.tagSets },
    }));
  };
}
