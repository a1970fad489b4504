/** The selected word's cells and the parser's guesses for it, and the sentence's problems. */

import { differingFeatures, offeredAnalyses } from "../analyses.js";
import { offeredArcs } from "../corrections.js";
import { evidenceFor } from "../dialogs/cells.js";
import { briefFeature } from "../drawing/cell-text.js";
import { classes, shape } from "../drawing/shapes.js";
import { percent } from "../ranking.js";
import { wordsToMatch } from "../retagging.js";
import { annotatedColumns } from "../rows.js";
import { problemsOf, selected } from "../state.js";
import { nameOf, splitItems } from "../tree/cells.js";
import { BLANK, COLUMN_NAMES, ROOT, nodesOf, tokensById } from "../tree/sentence.js";

/** @import {Shape} from "../drawing/shapes.js" */
/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

const CELLS = /** @type {const} */ ([
  "form",
  "head",
  "deprel",
  "upos",
  "xpos",
  "lemma",
  "feats",
  "misc",
  "deps",
]);

/** @param {State} state @param {string} head */
export const headName = ({ sentence }, head) =>
  head === ROOT ? "root" : (tokensById(sentence).get(head)?.form ?? head);

/** @param {Editor} editor @param {string} id */
function keyOf(editor, id) {
  const [cap] = editor.keyCaps(id);
  return cap ? shape("kbd", {}, cap) : null;
}

/** @param {Editor} editor */
export function drawInspector(editor) {
  const { state } = editor;
  const word = selected(state);
  const hasDeps = nodesOf(state.sentence).some(
    ({ id, deps }) => deps !== BLANK || id.includes("."),
  );
  const cells = CELLS.filter((column) => column !== "deps" || hasDeps).map((column) => {
    const value = column === "head" ? headName(state, word.head) : word[column];
    const attributes = {
      type: "button",
      class: `cell ${column}`,
      "data-command": column,
      "data-cell": column,
      "data-of": word.id,
    };
    return shape("button", attributes, [
      shape("small", {}, [
        shape("span", {}, column === "form" ? `Word ${word.id}` : COLUMN_NAMES[column]),
        keyOf(editor, column),
      ]),
      shape(
        "bdi",
        {},
        value === BLANK && column !== "form"
          ? "–"
          : value.replaceAll("|", column === "feats" ? " " : "|"),
      ),
    ]);
  });
  const more = shape(
    "button",
    { type: "button", class: "quiet more", "data-command": "word-menu" },
    "Split, join, more…",
  );
  return [
    shape("div", { class: "cells" }, [...cells, more]),
    shape("div", { class: "guesses" }, [...drawGuesses(editor), ...drawProblems(state)]),
    annotatedColumns(state).length > 0 &&
      shape("div", { class: "guesses analyses" }, drawAnalyses(editor)),
  ].filter((drawn) => !!drawn);
}

/**
 * What an analysis would change in a word. A feature that it removes is struck out.
 * @param {import("../parser/guesses.js").Analysis} analysis
 * @param {import("../tree/sentence.js").Token} word
 */
function drawDifference(analysis, word) {
  const features = differingFeatures(word.feats, analysis.feats).map((name) => ({
    name,
    offered: splitItems(analysis.feats).find((feature) => nameOf(feature) === name),
  }));
  const added = features.flatMap(({ offered }) => (offered ? [briefFeature(offered)] : []));
  const removed = features.filter(({ offered }) => !offered).map(({ name }) => name);
  const isRetagged = analysis.upos !== word.upos;
  return shape("span", { class: "difference" }, [
    isRetagged && shape("b", {}, analysis.upos),
    analysis.lemma !== word.lemma && shape("i", { dir: "auto" }, analysis.lemma),
    added.length > 0 && shape("b", {}, added.join(" ")),
    removed.length > 0 && !isRetagged && shape("s", {}, removed.join(" ")),
    analysis.xpos !== word.xpos && shape("span", { class: "muted" }, analysis.xpos),
    removed.length > 0 && isRetagged && shape("s", {}, removed.join(" ")),
  ]);
}

/** @param {Editor} editor */
function drawAnalyses(editor) {
  const { state } = editor;
  const word = selected(state);
  /** @param {string} command @param {Shape[]} content @param {string} [detail] */
  const button = (command, content, detail) =>
    shape(
      "button",
      { type: "button", class: "guess", "data-command": command, "data-detail": detail },
      [keyOf(editor, command), ...content],
    );
  const offered = offeredAnalyses(state).map((analysis, rank) =>
    button(
      `analysis-${rank + 1}`,
      [drawDifference(analysis, word), shape("small", {}, evidenceFor(analysis))],
      annotatedColumns(state)
        .map((column) => analysis[column])
        .join("  "),
    ),
  );
  if (!offered.length)
    return [
      shape(
        "span",
        { class: "muted" },
        "Whole analyses are offered here once some words have tags.",
      ),
    ];
  const others = wordsToMatch(state).length;
  return [
    shape("span", { class: "muted" }, "Other analyses"),
    ...offered,
    button("analyses", [shape("span", {}, "More…")]),
    others > 0 && button("repeat-analysis", [shape("span", {}, `Same for ${others} more`)]),
  ];
}

/** @param {Editor} editor */
function drawGuesses(editor) {
  const { state } = editor;
  const word = selected(state);
  const guesses = offeredArcs(state).map(({ head, relation, probability }, rank) => {
    const isTaken = head === word.head && relation === word.deprel;
    const attributes = {
      type: "button",
      class: "guess",
      "data-command": `guess-${rank + 1}`,
      "aria-pressed": `${isTaken}`,
    };
    return shape("button", attributes, [
      keyOf(editor, `guess-${rank + 1}`),
      shape("span", {}, head === ROOT ? relation : `${relation} of`),
      head !== ROOT && shape("bdi", {}, headName(state, head)),
      shape("small", {}, percent(probability)),
    ]);
  });
  if (!guesses.length) return [];
  const confirm = shape("button", { type: "button", class: "guess", "data-command": "confirm" }, [
    keyOf(editor, "confirm"),
    shape("span", {}, "It is right"),
  ]);
  return [shape("span", { class: "muted" }, "Parser’s guesses"), ...guesses, confirm];
}

/**
 * One problem, the selected word's if it has one, and a count of the others.
 * @param {State} state
 */
function drawProblems(state) {
  const tokens = tokensById(state.sentence);
  const isHere = (/** @type {string | null} */ word) => Number(word === state.selection);
  const problems = problemsOf(state)
    .filter(
      ({ severity, word }) => severity !== "incomplete" || tokens.get(word ?? "")?.head !== BLANK,
    )
    .sort((a, b) => isHere(b.word) - isHere(a.word));
  const shown = problems.slice(0, 1).map(({ severity, word, message }) => {
    const token = tokens.get(word ?? "");
    const attributes = {
      type: "button",
      class: classes("problem", { wrong: severity !== "warning" }),
      "data-select": token?.id,
      title: message,
    };
    return shape("button", attributes, [
      shape("bdi", {}, token?.form ?? "Sentence"),
      shape("span", {}, message),
    ]);
  });
  const rest = problems.length - shown.length;
  return rest
    ? [
        ...shown,
        shape(
          "button",
          { type: "button", class: "quiet", "data-command": "next-problem" },
          `${rest} more`,
        ),
      ]
    : shown;
}
