/** Picking a word, by its hint letters or by pointer, to make it a head or to select it. */

import { attachWord } from "../corrections.js";
import { pickRelation } from "../dialogs/labels.js";
import { commit, requireReadableText, select, selected } from "../state.js";
import { addEnhancedArc } from "../tree/graph.js";
import { BLANK } from "../tree/sentence.js";

/** @import {Editor} from "../editor.js" */
/** @import {Picking, State} from "../state.js" */

/**
 * @param {State} state
 * @param {Picking["purpose"]} purpose
 * @param {string | null} letters
 * @returns {State}
 */
export function startPicking(state, purpose, letters = "") {
  requireReadableText(state);
  return { ...state, note: null, picking: { purpose, letters, target: state.selection } };
}

/**
 * @param {Editor} editor
 * @param {string} id The word picked, or the root's 0.
 */
export function finishPicking(editor, id) {
  const { picking, selection } = editor.state;
  if (!picking || id === selection) {
    editor.update((state) => ({ ...state, picking: null }));
  } else if (picking.purpose === "goto") {
    editor.update((state) => select(state, id));
  } else if (picking.purpose === "head") {
    attachSelected(editor, id);
  } else {
    editor.update((state) => ({ ...state, picking: null }));
    pickRelation(editor, id, BLANK, (relation) =>
      editor.edit((state) =>
        commit(state, addEnhancedArc(state.sentence, selection, { head: id, relation })),
      ),
    );
  }
}

/**
 * Attach the selected word, and ask for its relation if it is left without one.
 * @param {Editor} editor
 * @param {string} head
 */
export function attachSelected(editor, head) {
  editor.update((state) => attachWord(state, state.selection, head));
  if (selected(editor.state).deprel === BLANK) editor.run("deprel");
}
