/** Commands that change which words the sentence has. */

import { askFor } from "../dialogs/form.js";
import { commit, selected } from "../state.js";
import { cleanCell } from "../tree/cells.js";
import { dissolveMultiword, groupWithNext, partsOf, setMultiword } from "../tree/multiword.js";
import { BLANK, EditError, multiwordOver, nodesOf, withCells } from "../tree/sentence.js";
import { respelled } from "../tree/spacing.js";
import { deleteNode, insertEmptyNode, insertWord, joinWords, splitWord } from "../tree/words.js";
import { changing, onWord } from "./command.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */
/** @import {Sentence} from "../tree/sentence.js" */

/** @param {string} text */
const spaced = (text) => text.split(/\s+/).filter(Boolean);

/** @param {(sentence: Sentence, id: string) => Sentence} edit */
const onSelection = (edit) =>
  changing((state) => commit(state, edit(state.sentence, state.selection)));

/** @param {State} state */
const inMultiword = (state) => Boolean(multiwordOver(state.sentence, state.selection));

/**
 * Parts that spell something else than the word, as “a il” for “al”, make a multiword token.
 * @param {Editor} editor
 */
function split(editor) {
  const { id, form } = selected(editor.state);
  const fields = [{ label: "Put a space wherever a new word starts", value: form }];
  askFor(editor, { title: "Split the word", fields, action: "Split" }, ([text]) =>
    editor.update((state) => {
      const forms = spaced(text);
      const isPlain = forms.join("") === spaced(form).join("") || inMultiword(state);
      return commit(
        state,
        isPlain
          ? splitWord(state.sentence, id, forms)
          : setMultiword(state.sentence, id, form, forms),
      );
    }),
  );
}

/** @param {Editor} editor */
function editMultiword(editor) {
  const { sentence, selection } = editor.state;
  const range = multiwordOver(sentence, selection);
  const forms = partsOf(sentence, selection).map(({ form }) => form);
  const token = range ?? selected(editor.state);
  const fields = [
    { label: "Its words, with spaces between them", value: forms.join(" ") },
    { label: "As it is written in the text", value: token.form },
    ...(range ? [{ label: "MISC", value: range.misc === BLANK ? "" : range.misc }] : []),
  ];
  askFor(editor, { title: "Multiword token", fields }, ([words, written, misc]) =>
    editor.update((state) => {
      const marked = range
        ? respelled(sentence, withCells(sentence, range.id, { misc: cleanCell(misc) }))
        : sentence;
      return commit(
        state,
        setMultiword(marked, selection, written, words === forms.join(" ") ? forms : spaced(words)),
      );
    }),
  );
}

/** @param {number} offset 0 inserts after the selected word, -1 before it. */
const insert = (offset) => (/** @type {Editor} */ editor) =>
  askFor(
    editor,
    { title: "Insert a word", fields: [{ label: "Form", value: "" }], action: "Insert" },
    ([form]) =>
      editor.update((state) => {
        if (!form.trim()) throw new EditError("Type the word to insert.");
        const after = Number(state.selection) + offset;
        return commit(state, insertWord(state.sentence, `${after}`, form), {
          selection: `${after + 1}`,
        });
      }),
  );

/** @param {number} offset 0 inserts after the selected word, -1 before it. */
const insertEmpty = (offset) =>
  changing((state) => {
    const nodes = nodesOf(state.sentence);
    const index = nodes.indexOf(selected(state)) + offset;
    const sentence = insertEmptyNode(state.sentence, nodes[index]?.id ?? "0", BLANK);
    return commit(state, sentence, { selection: nodesOf(sentence)[index + 1].id });
  });

/** @type {import("./command.js").Action[]} */
export const WORD_COMMANDS = [
  { id: "split-word", title: "Split the word", keys: ["s"], applies: onWord, run: split },
  {
    id: "join",
    title: "Join with the next word",
    keys: ["j"],
    applies: onWord,
    run: onSelection(joinWords),
  },
  {
    id: "insert-after",
    title: "Insert a word after",
    keys: ["i"],
    applies: onWord,
    run: insert(0),
  },
  {
    id: "insert-before",
    title: "Insert a word before",
    keys: ["Shift+i"],
    applies: onWord,
    run: insert(-1),
  },
  {
    id: "delete",
    title: "Delete the word or empty node",
    keys: ["Shift+Delete", "Shift+Backspace"],
    run: onSelection(deleteNode),
  },
  {
    id: "multiword",
    title: "Make or edit a multiword token",
    keys: ["t"],
    applies: onWord,
    run: editMultiword,
  },
  {
    id: "group",
    title: "Group with the next word as a multiword token",
    keys: ["Shift+j"],
    applies: onWord,
    run: onSelection(groupWithNext),
  },
  {
    id: "dissolve",
    title: "Dissolve the multiword token",
    keys: ["Shift+t"],
    applies: inMultiword,
    run: onSelection(dissolveMultiword),
  },
  { id: "empty-after", title: "Insert an empty node after", run: insertEmpty(0) },
  { id: "empty-before", title: "Insert an empty node before", run: insertEmpty(-1) },
];
