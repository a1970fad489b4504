/** Commands on the sentence as a whole. Most of them go to the server. */

import { askFor } from "../dialogs/form.js";
import { showHistory } from "../dialogs/history.js";
import { openPicker } from "../dialogs/picker.js";
import { showUnsaved } from "../dialogs/unsaved.js";
import { exportLatex, exportPng, exportSvg } from "../exporting.js";
import { mainAction, stepInList } from "../lists/stepping.js";
import { commit, isDirty, noting, requireReadableText, sentenceOf } from "../state.js";
import { writeSentence } from "../tree/conllu.js";
import { wordsOf } from "../tree/sentence.js";
import { changing, onWord } from "./command.js";

/** @import {Editor} from "../editor.js" */
/** @import {SentenceRecord} from "../records.js" */
/** @import {Action} from "./command.js" */

const SPLITS = [
  { value: "train", description: "The parser learns from it" },
  { value: "dev", description: "It decides which model serves" },
  { value: "test", description: "It measures accuracy" },
];

/** @type {Record<string, string>} By the following sentence's status. */
const MERGE_WARNINGS = {
  approved: "That sentence is approved, and its approval will be withdrawn.",
  reviewed: "That sentence is approved and reviewed, and both will be withdrawn.",
  excluded: "That sentence is excluded as junk, and its words will come back into the corpus.",
};

/**
 * Open what the server made of the sentence, which holds the unsaved edits.
 * @param {Editor} editor
 * @param {SentenceRecord} record
 * @param {string} text
 */
function openReshaped(editor, record, text) {
  editor.session.work.remove(record.id);
  editor.session.open(record);
  editor.update((state) => noting(state, text));
}

/** @param {Editor} editor */
function splitSentence(editor) {
  const { sentence, selection } = editor.state;
  requireReadableText(editor.state);
  const opening = wordsOf(sentence)
    .slice(Number(selection) - 1)
    .slice(0, 8)
    .map(({ form }) => form)
    .join(" ");
  const text = `A new sentence will start at “${opening}”. Both halves are saved as drafts, with your edits and their history.`;
  askFor(editor, { title: "Split the sentence", text, fields: [], action: "Split" }, async () => {
    const answer = await editor.session.change("split", {
      conllu: writeSentence(sentence),
      before: Number(selection),
    });
    if (answer)
      openReshaped(editor, answer.sentences[0], "The sentence is split. This is its first half.");
  });
}

/** @param {Editor} editor */
function mergeSentences(editor) {
  const { sentence, record } = editor.state;
  requireReadableText(editor.state);
  const text = [
    `“${record.following?.text}” will be joined onto this sentence.`,
    MERGE_WARNINGS[record.following?.status ?? ""],
    "The result is saved as a draft, with your edits and both histories.",
  ].join(" ");
  askFor(
    editor,
    { title: "Merge with the following sentence", text, fields: [], action: "Merge" },
    async () => {
      if (editor.session.work.sentenceIds().includes(record.following?.id ?? 0)) {
        throw new Error(
          "You have unsaved work in the following sentence. Save or discard it first.",
        );
      }
      const merged = await editor.session.change("merge", {
        conllu: writeSentence(sentence),
        following_version: record.following?.version,
      });
      if (merged) openReshaped(editor, merged, "The two sentences are merged.");
    },
  );
}

/** @param {Editor} editor */
function changeSplit(editor) {
  const { id, split } = editor.state.record;
  /** @param {string} value */
  const move = async (value) => {
    const moved = await editor.session.request("POST", `sentences/${id}/move/`, { split: value });
    editor.update((state) => {
      if (state.record.id !== id) return state;
      const record = { ...state.record, split: moved.split };
      return noting(
        { ...state, record },
        moved.warning ?? `This sentence is now in ${moved.split}.`,
        Boolean(moved.warning),
      );
    });
  };
  const options = SPLITS.map((option) => ({ ...option, current: option.value === split }));
  openPicker(editor, {
    title: "Move the sentence to",
    options,
    onPick: ({ value }) => editor.attempt(() => move(value)),
  });
}

/** @param {"previous" | "following"} side @returns {Pick<Action, "applies" | "run">} */
const visiting = (side) => ({
  applies: (state) => Boolean(state.record[side]),
  run: ({ session, state }) => session.visit(state.record[side]?.id ?? state.record.id),
});

/** @param {Editor} editor */
function approve(editor) {
  const action = mainAction(editor);
  if (action !== "approve") return editor.run(action);
  if (!editor.listener.hasJustChangedTree()) return editor.session.approveAndNext();
  const text = "The parser has just changed the outlined words. Look at them, and approve again.";
  return editor.update((state) => noting(state, text, true));
}

/** @type {Action[]} */
export const SAVING_COMMANDS = [
  {
    id: "approve",
    writes: true,
    title: "Approve and go to the next",
    keys: ["Mod+Enter"],
    whileTyping: true,
    run: approve,
  },
  {
    id: "draft",
    writes: true,
    title: "Save as a draft",
    keys: ["Mod+s"],
    whileTyping: true,
    run: ({ session }) => session.saveDraft(),
  },
  {
    id: "skip",
    writes: true,
    title: "Skip to the next",
    keys: ["Shift+s"],
    run: ({ session }) => session.setAside("skipped"),
  },
  {
    id: "previous",
    title: "Previous sentence in the file",
    keys: ["PageUp"],
    ...visiting("previous"),
  },
  {
    id: "following",
    title: "Following sentence in the file",
    keys: ["PageDown"],
    ...visiting("following"),
  },
  {
    id: "list-previous",
    title: "Previous in the list, without saving",
    keys: ["Shift+PageUp"],
    needsList: true,
    run: (editor) => stepInList(editor, -1),
  },
  {
    id: "list-next",
    title: "Next in the list, without saving",
    keys: ["Shift+PageDown"],
    needsList: true,
    run: (editor) => stepInList(editor, 1),
  },
  { id: "history", title: "Show the history", keys: ["Shift+h"], run: showHistory },
  {
    id: "discard",
    title: "Discard unsaved changes",
    applies: isDirty,
    run: changing((state) => commit({ ...state, typing: null }, sentenceOf(state.record))),
  },
  { id: "unsaved", title: "List unsaved work in other sentences", run: showUnsaved },
];

/** @type {Action[]} */
export const SENTENCE_COMMANDS = [
  {
    id: "split-sentence",
    writes: true,
    title: "Split the sentence before this word",
    applies: (state) => onWord(state) && state.selection !== "1" && !state.record.own_copy,
    run: splitSentence,
  },
  {
    id: "merge-sentences",
    writes: true,
    title: "Merge with the following sentence",
    applies: (state) => !state.record.ends_document && !state.record.own_copy,
    run: mergeSentences,
  },
  {
    id: "exclude",
    writes: true,
    title: "Exclude the sentence as junk",
    applies: (state) => state.record.status !== "excluded",
    run: ({ session }) => session.setAside("excluded"),
  },
  {
    id: "restore",
    writes: true,
    title: "Bring back a skipped or excluded sentence",
    applies: (state) => ["excluded", "skipped"].includes(state.record.status),
    run: ({ session }) => session.setStatus("restored"),
  },
  { id: "move", writes: true, title: "Move to train, dev or test", run: changeSplit },
  { id: "export-svg", title: "Export the tree as SVG", run: ({ state }) => exportSvg(state) },
  { id: "export-png", title: "Export the tree as PNG", run: ({ state }) => exportPng(state) },
  { id: "export-latex", title: "Export the tree as LaTeX", run: ({ state }) => exportLatex(state) },
];
