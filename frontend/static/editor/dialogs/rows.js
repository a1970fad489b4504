/** Asks which MISC key to show as a row under the words, or to edit along. */

import { miscRow, ownKeys, projectKeys, withOwnKeys } from "../rows.js";
import { isReadOnly } from "../state.js";
import { nameOf, splitItems } from "../tree/cells.js";
import { EditError } from "../tree/sentence.js";
import { typeInRow } from "./cells.js";
import { openPicker } from "./picker.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

const USUAL_KEYS = ["Gloss", "Translit", "LTranslit", "MSeg", "MGloss"];

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {(key: string) => void} onKey
 */
function pickKey(editor, title, onKey) {
  const { state } = editor;
  const shown = [...projectKeys(state), ...ownKeys(state)];
  const inSentence = state.sentence.tokens.flatMap(({ misc }) => splitItems(misc).map(nameOf));
  const options = [...new Set([...shown, ...inSentence.sort(), ...USUAL_KEYS])].map((value) => ({
    value,
    current: shown.includes(value),
    description: projectKeys(state).includes(value) ? "The project shows it to everyone" : "",
  }));
  openPicker(editor, {
    title,
    numbered: true,
    options,
    onPick: ({ value }) => onKey(value),
    onText: (key) => {
      if (/[\s|=]/.test(key)) throw new EditError("A MISC key cannot hold a space, | or =.");
      onKey(key);
    },
  });
}

/** @param {State} state @param {string} key */
const showing = (state, key) =>
  projectKeys(state).includes(key) ? state : withOwnKeys(state, [...ownKeys(state), key]);

/** @param {Editor} editor */
export function chooseRows(editor) {
  pickKey(editor, "Show or hide a row for a MISC key", (key) =>
    editor.update((state) => {
      if (projectKeys(state).includes(key))
        throw new EditError(
          `The project shows ${key}. A manager can change that under Settings, Editor.`,
        );
      const others = ownKeys(state).filter((each) => each !== key);
      return others.length < ownKeys(state).length
        ? withOwnKeys(state, others)
        : showing(state, key);
    }),
  );
}

/** @param {Editor} editor @param {import("../rows.js").Row} row */
export function editMiscRow(editor, row) {
  if (!isReadOnly(editor.state)) typeInRow(editor, row);
}

/** @param {Editor} editor */
export function editAlongRow(editor) {
  pickKey(editor, "Edit along the row of a MISC key", (key) => {
    editor.update((state) => showing(state, key));
    typeInRow(editor, miscRow(key));
  });
}
