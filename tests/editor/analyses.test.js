/** Rows under the words, whole analyses, and cells that follow from one another. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { offeredAnalyses } from "../../frontend/static/editor/analyses.js";
import { contextOf, timeSpanOf } from "../../frontend/static/editor/context.js";
import { confirmWord } from "../../frontend/static/editor/corrections.js";
import { linesOf } from "../../frontend/static/editor/drawing/cell-text.js";
import { featureRows } from "../../frontend/static/editor/features.js";
import {
  editRow,
  fillRow,
  repeatAnalysis,
  takeAnalysis,
  takeCells,
} from "../../frontend/static/editor/retagging.js";
import { rowsOf, withOwnKeys } from "../../frontend/static/editor/rows.js";
import {
  doubtfulTags,
  needingAttention,
  openState,
  select,
  selected,
  undo,
} from "../../frontend/static/editor/state.js";
import { wordsOf } from "../../frontend/static/editor/tree/sentence.js";
import { marksOf } from "../../frontend/static/editor/view/marks.js";
import { recordOf, sentence, taggedRecord } from "./samples.js";

const PARSED = sentence(`
  1 Fees fee NOUN NNS Number=Plur 3 nsubj
  2 shall shall NOUN NN Number=Sing 3 aux
  3 apply apply VERB VB VerbForm=Inf 0 root
  4 Shall shall NOUN NN Number=Sing 3 dep`);
const CHOICES = {
  upos: [
    ["NOUN", 0.6],
    ["AUX", 0.3],
  ],
  xpos: [
    ["NN", 0.6],
    ["MD", 0.3],
  ],
  feats: [
    ["Number=Sing", 0.9],
    ["VerbForm=Fin", 0.1],
  ],
};

function analysis(text, more = {}) {
  const [lemma, upos, xpos, feats] = text.split(" ");
  return { lemma, upos, xpos, feats, count: 1, ...more };
}
const spelled = ({ lemma, upos, xpos, feats }) => [lemma, upos, xpos, feats].join(" ");
const TAG_SETS = [
  "_ NOUN NN Number=Sing",
  "_ NOUN NNS Number=Plur",
  "_ AUX MD VerbForm=Fin",
  "_ PROPN NNP Number=Sing",
  "_ VERB VB VerbForm=Inf",
].map((text) => analysis(text));

function opened(record, { tagSets = TAG_SETS, precedents = {} } = {}) {
  const known = { tagSets, precedents: new Map(Object.entries(precedents)) };
  return select({ ...openState(record), known }, "2");
}

test("doubtful tags are marked and visited, but only in the columns that are annotated", () => {
  const record = taggedRecord(PARSED, { 2: CHOICES });
  const state = opened(record);
  assert.deepEqual([...doubtfulTags(state)], [["2", ["upos", "xpos"]]]);
  assert.deepEqual(needingAttention(state), ["2"]);
  assert.deepEqual(needingAttention(confirmWord(state)), []);
  const narrow = opened({ ...record, annotated_columns: ["feats", "lemma"], misc_rows: "Gloss" });
  assert.deepEqual(rowsOf(withOwnKeys(narrow, ["Translit"])), [
    "lemma",
    "feats",
    "misc:Gloss",
    "misc:Translit",
  ]);
  assert.deepEqual(needingAttention(narrow), []);
});

test("the best analysis comes from the parser, from its choices alone, or from precedents alone", () => {
  const analyses = [analysis("shall AUX MD VerbForm=Fin", { count: 0, probability: 0.3 })];
  const states = [
    opened(taggedRecord(PARSED, { 2: { ...CHOICES, analyses } }), { tagSets: [] }),
    opened(taggedRecord(PARSED, { 2: CHOICES })),
    opened(recordOf(PARSED), { precedents: { shall: [analysis("shall AUX MD VerbForm=Fin")] } }),
  ];
  for (const state of states) {
    const taken = takeAnalysis(state, offeredAnalyses(state)[0]);
    assert.equal(spelled(selected(taken)), "shall AUX MD VerbForm=Fin");
    assert.equal(doubtfulTags(taken).size, 0);
  }
});

test("no analysis and no refill touches a column that the project does not annotate", () => {
  const state = opened({ ...taggedRecord(PARSED, { 2: CHOICES }), annotated_columns: ["upos"] });
  for (const next of [
    takeAnalysis(state, offeredAnalyses(state)[0]),
    editRow(state, "upos", "AUX"),
  ])
    assert.equal(spelled(selected(next)), "shall AUX NN Number=Sing");
});

test("a changed cell refills those that follow from it, in one undo step", () => {
  for (const record of [taggedRecord(PARSED, { 2: CHOICES }), recordOf(PARSED)]) {
    const state = opened(record);
    const after = (...edit) => spelled(selected(editRow(state, ...edit)));
    assert.equal(after("upos", "AUX"), "shall AUX MD VerbForm=Fin");
    assert.equal(after("xpos", "NNS"), "shall NOUN NNS Number=Plur");
    assert.equal(after("feats", "Number=Plur"), "shall NOUN NNS Number=Plur");
    assert.equal(after("xpos", "NEW"), "shall NOUN NEW Number=Sing");
    assert.equal(undo(editRow(state, "upos", "AUX")).sentence, state.sentence);
  }
});

test("refilling keeps what the person typed, and blanks only the parser's cells", () => {
  const [parsed, uploaded] = [opened(taggedRecord(PARSED)), opened(recordOf(PARSED))];
  const typed = editRow(editRow(parsed, "xpos", "NEW"), "upos", "AUX");
  assert.equal(selected(typed).xpos, "NEW");
  assert.equal(spelled(selected(editRow(parsed, "upos", "INTJ"))), "shall INTJ _ _");
  assert.equal(spelled(selected(editRow(uploaded, "upos", "INTJ"))), "shall INTJ NN Number=Sing");
});

test("an analysis is repeated for the same form, except where it was retagged by hand", () => {
  const state = opened(taggedRecord(PARSED));
  const repeated = (from) => wordsOf(repeatAnalysis(takeCells(from, { upos: "AUX" })).sentence)[3];
  assert.equal(spelled(repeated(state)), "shall AUX MD VerbForm=Fin");
  assert.equal(repeated(select(editRow(select(state, "4"), "upos", "PROPN"), "2")).upos, "PROPN");
});

test("a changed tag marks its own cell, and not the arc", () => {
  const marks = marksOf(editRow(opened(recordOf(PARSED)), "upos", "PROPN"));
  const changed = ["upos", "feats", "head"].map((column) => marks.cell("2", column).changed);
  assert.deepEqual([...changed, marks.arc("2").changed], [true, false, false, false]);
});

test("a feature keeps its digit while its value changes", () => {
  const labels = ["Case=Nom", "Number=Sing", "Number=Plur"].map((value) => ({ value }));
  const state = opened(recordOf(PARSED));
  for (const each of [state, editRow(state, "feats", "Case=Nom|Number=Plur")]) {
    assert.deepEqual(featureRows(each, labels)[1].values, ["Number=Sing", "Number=Plur"]);
  }
});

test("a MISC row changes its own key only", () => {
  const glossed = sentence(
    "1 a _ _ _ _ 0 root _ Z=1|Gloss==POSS|SpaceAfter=No\n2 b _ _ _ _ 1 dep _ SpaceAfter=No",
  );
  const state = openState(recordOf(glossed));
  const misc = (next) => wordsOf(next.sentence).map((word) => word.misc);
  assert.deepEqual(linesOf(selected(state), "misc:Gloss"), ["=POSS"]);
  assert.deepEqual(misc(fillRow(state, "misc:Gloss", ["my", "camel"])), [
    "Z=1|Gloss=my|SpaceAfter=No",
    "Gloss=camel|SpaceAfter=No",
  ]);
  assert.equal(misc(editRow(state, "misc:Gloss", ""))[0], "Z=1|SpaceAfter=No");
  assert.throws(() => editRow(state, "misc:Gloss", "a|b"), /cannot hold \|/);
});

test("features are shown by their values, all of them, in short lines", () => {
  const word = { form: "on", feats: "Case=Gen|Number[psor]=Sing|Person=3|Poss=Yes|VerbClass=2" };
  assert.deepEqual(linesOf(word, "feats"), ["Gen psor:Sing", "3 Poss", "VerbClass=2"]);
});

test("comments give the speaker and translations, and MISC the stretch of sound", () => {
  const spoken = sentence(`
    # sent_id = s1
    # text = ja ne
    # text_en = yes = no
    # speaker_id = F1
    1 ja _ _ _ _ 0 root _ AlignBegin=1500|AlignEnd=1750
    2 ne _ _ _ _ 1 dep _ AlignBegin=1750|AlignEnd=2250`);
  const { sentId, speaker, texts } = contextOf(spoken);
  assert.deepEqual([sentId, speaker, texts], ["s1", "F1", [{ key: "text_en", value: "yes = no" }]]);
  assert.deepEqual(timeSpanOf(spoken.tokens), { start: 1.5, end: 2.25 });
  assert.deepEqual(timeSpanOf(PARSED.tokens), { start: 0, end: Infinity });
});
