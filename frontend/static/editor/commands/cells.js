/** Commands that change the selected word's tags and other cells. */

import { OFFERED_ANALYSES, offeredAnalyses, otherAnalyses } from "../analyses.js";
import { editCell } from "../corrections.js";
import { alongRow, pickAnalysis, pickTag, typeInRow } from "../dialogs/cells.js";
import { pickFeature } from "../dialogs/features.js";
import { askFor } from "../dialogs/form.js";
import { openPicker } from "../dialogs/picker.js";
import { editAlongRow } from "../dialogs/rows.js";
import { repeatAnalysis, takeAnalysis, wordsToMatch } from "../retagging.js";
import { commit, selected } from "../state.js";
import { BLANK, COLUMN_NAMES } from "../tree/sentence.js";
import { toggleSpaceAfter } from "../tree/spacing.js";
import { setComments } from "../tree/words.js";
import { changing, onWord } from "./command.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

const ORDINALS = ["first", "second", "third", "fourth", "fifth"].slice(0, OFFERED_ANALYSES);

/** @param {"form" | "misc" | "deps"} column @returns {(editor: Editor) => void} */
const typeCell = (column) => (editor) => {
  const present = selected(editor.state)[column];
  openPicker(editor, {
    title: COLUMN_NAMES[column],
    column,
    options: [],
    text: present === BLANK ? "" : present,
    onText: (text) => editor.update((state) => editCell(state, column, text)),
    onTab: alongRow(editor, typeCell(column)),
  });
};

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
  ...ORDINALS.map((ordinal, rank) => ({
    id: `analysis-${rank + 1}`,
    title: `Take the ${ordinal} analysis offered`,
    keys: [`${rank + 4}`],
    applies: (/** @type {State} */ state) => rank < offeredAnalyses(state).length,
    run: changing((state) => takeAnalysis(state, offeredAnalyses(state)[rank])),
  })),
  {
    id: "analyses",
    title: "Search all analyses",
    keys: ["9"],
    applies: (state) => otherAnalyses(state).length > 0,
    run: pickAnalysis,
  },
  {
    id: "repeat-analysis",
    title: "The same analysis for every such word here",
    keys: ["Shift+d"],
    applies: (state) => wordsToMatch(state).length > 0,
    run: changing(repeatAnalysis),
  },
  {
    id: "upos",
    title: "Change the UPOS tag",
    keys: ["u"],
    run: (editor) => pickTag(editor, "upos"),
  },
  {
    id: "xpos",
    title: "Change the XPOS tag",
    keys: ["x"],
    run: (editor) => pickTag(editor, "xpos"),
  },
  {
    id: "lemma",
    title: "Change the lemma",
    keys: ["l"],
    run: (editor) => typeInRow(editor, "lemma"),
  },
  { id: "feats", title: "Change, add or remove features", keys: ["f"], run: pickFeature },
  {
    id: "feats-text",
    title: "Edit the features as text",
    keys: ["Shift+f"],
    run: (editor) => typeInRow(editor, "feats"),
  },
  { id: "form", title: "Change the form", keys: ["w"], run: typeCell("form") },
  { id: "misc", title: "Edit MISC", keys: ["m"], run: typeCell("misc") },
  {
    id: "misc-row",
    title: "Edit along the row of a MISC key",
    keys: ["Shift+m"],
    run: editAlongRow,
  },
  { id: "deps", title: "Edit DEPS as text", keys: ["d"], run: typeCell("deps") },
  {
    id: "space",
    title: "Add or remove the space after it",
    applies: onWord,
    run: changing((state) => commit(state, toggleSpaceAfter(state.sentence, state.selection))),
  },
  { id: "comments", title: "Edit the sentence’s comments", keys: ["c"], run: editComments },
];
