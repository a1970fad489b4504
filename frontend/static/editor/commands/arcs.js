/** Commands on the selected word's arcs. */

import { confirmWord, editCell, offeredArcs, takeOfferedArc } from "../corrections.js";
import { pickRelation } from "../dialogs/labels.js";
import { openPicker } from "../dialogs/picker.js";
import { moveToDoubt } from "../navigation.js";
import { takeNewerParse } from "../rebasing.js";
import { commit, noting, redo, selected, undo, withSettings } from "../state.js";
import { setArc } from "../tree/arcs.js";
import { readDeps } from "../tree/enhanced.js";
import { changeEnhancedArc } from "../tree/graph.js";
import { BLANK, ROOT, tokensById, withCells } from "../tree/sentence.js";
import { changing, onWord } from "./command.js";
import { attachSelected, startPicking } from "./picking.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */
/** @import {Arc} from "../tree/enhanced.js" */

const REMOVE = "Remove this arc";

/** @param {Editor} editor */
function relabel(editor) {
  const { head, deprel } = selected(editor.state);
  pickRelation(editor, head, deprel, (relation) =>
    editor.edit((state) => editCell(state, "deprel", relation)),
  );
}

/**
 * Relabel or remove one of the selected word's enhanced arcs.
 * @param {Editor} editor
 * @param {Arc} arc
 */
export function editEnhancedArc(editor, arc) {
  /** @param {string} relation */
  const change = (relation) =>
    editor.edit((state) => {
      const kept = relation === REMOVE ? null : relation;
      return commit(state, changeEnhancedArc(state.sentence, state.selection, arc, kept));
    });
  pickRelation(editor, arc.head, arc.relation, change, REMOVE);
}

/** @param {Editor} editor */
function chooseEnhancedArc(editor) {
  const { sentence } = editor.state;
  const options = readDeps(selected(editor.state).deps).map((arc) => ({
    value: `${arc.head}:${arc.relation}`,
    description: tokensById(sentence).get(arc.head)?.form,
    arc,
  }));
  openPicker(editor, {
    title: "Enhanced arc",
    column: "deps",
    options,
    onPick: ({ arc }) => editEnhancedArc(editor, arc),
  });
}

/** @param {State} state */
function toggleMending(state) {
  const mending = !state.settings.mending;
  const text = mending
    ? "The parser now mends the arcs and tags that you have not decided or passed."
    : "The parser now leaves the other arcs and tags alone.";
  return noting(withSettings(state, { mending }), text);
}

/** @type {import("./command.js").Action[]} */
export const ARC_COMMANDS = [
  {
    id: "head",
    title: "Pick the head by its letters",
    keys: ["h"],
    applies: onWord,
    run: changing((state) => startPicking(state, "head")),
  },
  ...["first", "second", "third"].map((ordinal, rank) => ({
    id: `guess-${rank + 1}`,
    title: `Take the parser’s ${ordinal} guess`,
    keys: [`${rank + 1}`],
    applies: (/** @type {State} */ state) => rank < offeredArcs(state).length,
    run: changing((state) => takeOfferedArc(state, rank)),
  })),
  {
    id: "root",
    title: "Make it the root",
    keys: ["0"],
    applies: onWord,
    run: (editor) => attachSelected(editor, ROOT),
  },
  { id: "deprel", title: "Change the relation", keys: ["r"], applies: onWord, run: relabel },
  {
    id: "confirm",
    title: "Accept the arc and the tags, and go to the next doubt",
    keys: ["Space"],
    run: changing((state) => moveToDoubt(confirmWord(state), 1)),
  },
  {
    id: "detach",
    title: "Remove the arc",
    applies: (state) => selected(state).head !== BLANK,
    run: changing((state) => commit(state, detached(state))),
  },
  {
    id: "add-enhanced",
    title: "Add an enhanced arc",
    keys: ["e"],
    run: changing((state) => startPicking(state, "enhanced")),
  },
  {
    id: "edit-enhanced",
    title: "Change or remove an enhanced arc",
    keys: ["Shift+e"],
    applies: (state) => selected(state).deps !== BLANK,
    run: chooseEnhancedArc,
  },
  {
    id: "undo",
    title: "Undo",
    keys: ["Mod+z"],
    repeats: true,
    whileTyping: true,
    applies: (state) => Boolean(state.past.length || state.typing?.error),
    run: changing(undo),
  },
  {
    id: "redo",
    title: "Redo",
    keys: ["Mod+Shift+z", "Mod+y"],
    repeats: true,
    whileTyping: true,
    applies: (state) => state.future.length > 0,
    run: changing(redo),
  },
  { id: "mending", title: "Turn mending on or off", run: changing(toggleMending) },
  {
    id: "newer",
    title: "Use the newer model’s tree",
    keys: ["Shift+u"],
    applies: (state) => Boolean(state.newer),
    run: changing(takeNewerParse),
  },
];

/** @param {State} state */
function detached({ sentence, selection }) {
  return withCells(setArc(sentence, selection, { head: BLANK, relation: BLANK }), selection, {
    standing: "decided",
  });
}
