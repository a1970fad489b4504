/** Asks for the relation of the selected word to a head. */

import { relationsUnder } from "../parser/guesses.js";
import { labelOptions } from "../ranking.js";
import { guessesOf, selected } from "../state.js";
import { BLANK, wordsOf } from "../tree/sentence.js";
import { openLabelPicker } from "./picker.js";

/**
 * @param {import("../editor.js").Editor} editor
 * @param {string} head
 * @param {string} present
 * @param {(relation: string) => void} onPick
 * @param {string} [alternative] An option that is no relation, listed second.
 */
export function pickRelation(editor, head, present, onPick, alternative) {
  const { state } = editor;
  const guessed = relationsUnder(guessesOf(state).get(state.selection), head);
  openLabelPicker(editor, ({ deprel, scheme }) => {
    const here = wordsOf(state.sentence)
      .filter((word) => word.deprel !== BLANK && !deprel.some(({ value }) => value === word.deprel))
      .map((word) => ({ value: word.deprel, description: "", count: 0 }));
    const options = labelOptions(
      guessed,
      scheme === "ud" ? deprel : [...deprel, ...here],
      present === BLANK ? [] : [present],
    );
    if (alternative) options.splice(1, 0, { value: alternative });
    return {
      title: `Relation of “${selected(state).form}”`,
      column: "deprel",
      numbered: true,
      options,
      isWhole: (_, best) => scheme !== "ud" && Boolean(best?.current),
      onPick: ({ value }) => onPick(value),
      // A space or a bar would break the line, or the DEPS cell that mirrors it.
      onText: (text) => onPick(text.replace(/[\s|]/g, "") || BLANK),
    };
  });
}
