/** Pickers for the cells under a word. Tab takes the value and goes on along the row. */

import { otherAnalyses, precedentsOf } from "../analyses.js";
import { briefFeature } from "../drawing/cell-text.js";
import { shownIds } from "../navigation.js";
import { labelOptions, percent } from "../ranking.js";
import { editRow, fillRow, takeAnalysis } from "../retagging.js";
import { annotatedColumns, rowName, valueIn } from "../rows.js";
import { guessesOf, select, selected } from "../state.js";
import { splitItems } from "../tree/cells.js";
import { BLANK, wordsOf } from "../tree/sentence.js";
import { openLabelPicker, openPicker } from "./picker.js";

/** @import {Ranked} from "../analyses.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Inventory} from "../records.js" */
/** @import {Row, TagColumn} from "../rows.js" */
/** @import {State} from "../state.js" */

/**
 * A picker's `onTab`: select the neighbouring word, and open the same picker on it.
 * @param {Editor} editor
 * @param {(editor: Editor) => void} open
 */
export const alongRow = (editor, open) => (/** @type {number} */ step) => {
  const ids = shownIds(editor.state);
  const next = ids[ids.indexOf(editor.state.selection) + step];
  if (!next) return;
  editor.update((state) => select(state, next));
  open(editor);
};

/**
 * The inventory's labels, and those that only uploads or the latest approvals have.
 * @param {State} state
 * @param {Inventory} inventory
 * @param {"upos" | "xpos" | "feats"} column
 */
export function labelsIn({ known }, inventory, column) {
  const labels = new Map(inventory[column].map((label) => [label.value, { ...label }]));
  for (const tags of known.tagSets) {
    const values = column === "feats" ? splitItems(tags.feats) : [tags[column]];
    for (const value of values.filter((each) => each !== BLANK)) {
      const label = labels.get(value) ?? { value, description: "", count: 0 };
      labels.set(value, { ...label, count: label.count + Math.max(tags.count, 0.1) });
    }
  }
  return [...labels.values()].sort((a, b) => b.count - a.count);
}

/** @param {State} state @param {TagColumn} column */
const guessed = (state, column) => guessesOf(state).get(state.selection)?.[column] ?? [];

/** @param {Editor} editor @param {Row} row */
const setter = (editor, row) => (/** @type {string} */ value) =>
  editor.update((state) => editRow(state, row, value));

/** @param {Editor} editor @param {"upos" | "xpos"} column */
export function pickTag(editor, column) {
  const present = selected(editor.state)[column];
  const current = present === BLANK ? [] : [present];
  const set = setter(editor, column);
  openLabelPicker(editor, (inventory) => ({
    title: rowName(column),
    column,
    numbered: true,
    options: labelOptions(
      guessed(editor.state, column),
      labelsIn(editor.state, inventory, column),
      current,
    ),
    onPick: ({ value }) => set(value),
    onText: set,
    isWhole(typed, best) {
      if (column === "upos" && inventory.scheme === "ud") return false;
      // People type in order to change a tag, so NN over NNP is not short for NNP. Before any tag
      // is approved, text in capitals is not short for anything.
      const isInCapitals = typed === typed.toUpperCase() && typed !== typed.toLowerCase();
      return Boolean(best?.current) || (isInCapitals && !inventory[column].length);
    },
    onTab: alongRow(editor, () => pickTag(editor, column)),
  }));
}

/**
 * The parser's lemmas, those of precedents, and the form with fewer and fewer letters.
 * @param {State} state
 */
function lemmaOptions(state) {
  const word = selected(state);
  const locale = /^(tr|az)(?![a-z])/i.test(state.record.language) ? "tr" : "en";
  const letters = [...word.form.toLocaleLowerCase(locale)].slice(0, 30);
  const stems = letters.map((_, cut) => letters.slice(0, letters.length - cut).join(""));
  const others = [
    ...precedentsOf(state, word).map(({ lemma }) => lemma),
    word.form,
    ...stems.slice(0, Math.max(1, letters.length - 1)),
  ];
  const labels = others.map((value) => ({ value, description: "", count: 0 }));
  return labelOptions(guessed(state, "lemma"), labels, []).filter(
    ({ value }) => value !== BLANK && value !== word.lemma,
  );
}

/**
 * The values that the word's form has elsewhere in the sentence.
 * @param {State} state
 * @param {Row} row
 */
function valueOptions(state, row) {
  const word = selected(state);
  const values = wordsOf(state.sentence)
    .filter(({ form }) => form === word.form)
    .map((other) => valueIn(other, row))
    .filter((value) => value !== BLANK && value !== valueIn(word, row));
  return [...new Set(values)].map((value) => ({ value }));
}

/**
 * Edit the selected word's cell as text. Cells pasted from a spreadsheet fill the row from there.
 * @param {Editor} editor
 * @param {Row} row
 */
export function typeInRow(editor, row) {
  const word = selected(editor.state);
  const [present, set] = [valueIn(word, row), setter(editor, row)];
  const isLemma = row === "lemma";
  openPicker(editor, {
    title: `${rowName(row)} of “${word.form}”. Tab goes to the next word.`,
    column: row,
    options: isLemma ? lemmaOptions(editor.state) : valueOptions(editor.state, row),
    numbered: isLemma && !/\d/.test(word.form + present),
    text: present !== BLANK ? present : isLemma ? word.form : "",
    onPick: ({ value }) => set(value),
    onText: (text) =>
      text.includes("\t")
        ? editor.update((state) => fillRow(state, row, text.split("\t")))
        : set(text),
    onTab: alongRow(editor, () => typeInRow(editor, row)),
  });
}

/**
 * The parser's probability for an analysis, and its number of precedents.
 * @param {Ranked} analysis
 */
export const evidenceFor = ({ probability, count }) =>
  [probability && percent(Math.min(probability, 1)), count && `${count}×`]
    .filter(Boolean)
    .join(" ");

/**
 * Every analysis that is known, to be narrowed by typing, as in “noun gen plur”.
 * @param {Editor} editor
 */
export function pickAnalysis(editor) {
  const { state } = editor;
  const columns = annotatedColumns(state);
  const options = otherAnalyses(state).map((analysis) => {
    const shown = (/** @type {TagColumn} */ column) =>
      columns.includes(column) && analysis[column] !== BLANK ? [analysis[column]] : [];
    const features = shown("feats").flatMap(splitItems).map(briefFeature);
    return {
      analysis,
      value: [...shown("upos"), ...features].join(" ") || "–",
      description: [...shown("xpos"), ...shown("lemma")].join(" · "),
      aside: evidenceFor(analysis),
    };
  });
  openPicker(editor, {
    title: `Analysis of “${selected(state).form}”. Type to narrow it, as in “noun gen plur”.`,
    column: "upos",
    kind: "wide",
    numbered: true,
    options,
    onPick: ({ analysis }) => editor.update((now) => takeAnalysis(now, analysis)),
    onTab: alongRow(editor, pickAnalysis),
  });
}
