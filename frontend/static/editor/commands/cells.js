/** Commands that change one cell of the selected word. */

import { editCell } from "../corrections.js";
import { askFor } from "../dialogs/form.js";
import { openLabelPicker, openPicker } from "../dialogs/picker.js";
import { labelOptions } from "../ranking.js";
import { commit, guessesOf, selected } from "../state.js";
import { splitItems, toggleFeature } from "../tree/cells.js";
import { BLANK, COLUMN_NAMES } from "../tree/sentence.js";
import { toggleSpaceAfter } from "../tree/spacing.js";
import { setComments } from "../tree/words.js";
import { changing, onWord } from "./command.js";

/** @import {Editor} from "../editor.js" */

/** @param {Editor} editor @param {"upos" | "xpos" | "lemma" | "feats"} column */
const guessed = ({ state }, column) => guessesOf(state).get(state.selection)?.[column] ?? [];

/** @param {"upos" | "xpos"} column */
const pickTag = (column) => (/** @type {Editor} */ editor) => {
  const present = selected(editor.state)[column];
  const current = present === BLANK ? [] : [present];
  const set = (/** @type {string} */ value) =>
    editor.edit((state) => editCell(state, column, value));
  openLabelPicker(editor, (inventory) => ({
    title: COLUMN_NAMES[column],
    column,
    options: labelOptions(guessed(editor, column), inventory[column], current),
    onPick: ({ value }) => set(value),
    onText: set,
  }));
};

/** @param {"form" | "lemma" | "feats" | "misc" | "deps"} column */
const typeCell = (column) => (/** @type {Editor} */ editor) => {
  const word = selected(editor.state);
  const options = column === "lemma" ? labelOptions(guessed(editor, column), [], []) : [];
  const set = (/** @type {string} */ value) =>
    editor.edit((state) => editCell(state, column, value));
  const text = word[column] === BLANK ? "" : word[column];
  openPicker(editor, {
    title: COLUMN_NAMES[column],
    column,
    options,
    text,
    onPick: ({ value }) => set(value),
    onText: set,
  });
};

/**
 * One feature is added or removed; a whole set, guessed or typed, replaces them all.
 * @param {Editor} editor
 */
function pickFeature(editor) {
  const { feats } = selected(editor.state);
  const sets = labelOptions(
    guessed(editor, "feats").filter(([set]) => set !== feats),
    [],
    [],
  ).map((option) => ({ ...option, isSet: true }));
  const set = (/** @type {string} */ value, isSet = value.includes("|") || value === BLANK) =>
    editor.edit((state) => editCell(state, "feats", isSet ? value : toggleFeature(feats, value)));
  openLabelPicker(editor, (inventory) => {
    const singles = labelOptions([], inventory.feats, splitItems(feats)).map((option) =>
      option.current ? { ...option, isSet: false, aside: "remove" } : { ...option, isSet: false },
    );
    return {
      title: "Features",
      column: "feats",
      options: [...sets, ...singles],
      narrowed: singles,
      onPick: (/** @type {(typeof sets)[number]} */ { value, isSet }) => set(value, isSet),
      onText: set,
    };
  });
}

/** @param {Editor} editor */
function editComments(editor) {
  const value = editor.state.sentence.comments.join("\n");
  askFor(
    editor,
    { title: "Comments", fields: [{ label: "One comment on each line", value, rows: 8 }] },
    ([text]) => editor.update((state) => commit(state, setComments(state.sentence, text))),
  );
}

/** @type {import("./command.js").Action[]} */
export const CELL_COMMANDS = [
  { id: "upos", title: "Change the UPOS tag", keys: ["u"], run: pickTag("upos") },
  { id: "xpos", title: "Change the XPOS tag", keys: ["x"], run: pickTag("xpos") },
  { id: "lemma", title: "Change the lemma", keys: ["l"], run: typeCell("lemma") },
  { id: "feats", title: "Add or remove a feature", keys: ["f"], run: pickFeature },
  {
    id: "feats-text",
    title: "Edit the features as text",
    keys: ["Shift+f"],
    run: typeCell("feats"),
  },
  { id: "form", title: "Change the form", keys: ["w"], run: typeCell("form") },
  { id: "misc", title: "Edit MISC", keys: ["m"], run: typeCell("misc") },
  { id: "deps", title: "Edit DEPS as text", keys: ["d"], run: typeCell("deps") },
  {
    id: "space",
    title: "Add or remove the space after it",
    applies: onWord,
    run: changing((state) => commit(state, toggleSpaceAfter(state.sentence, state.selection))),
  },
  { id: "comments", title: "Edit the sentence’s comments", keys: ["c"], run: editComments },
];
