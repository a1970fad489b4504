import assert from "node:assert/strict";
import { test } from "node:test";

import { readSentence } from "../../frontend/static/editor/tree/conllu.js";
import { tokenAt } from "../../frontend/static/editor/tree/sentence.js";
import { overrule, withdraw } from "../../frontend/zerosubjects/static/zerosubjects/overruling.js";

const SENTENCE = readSentence(
  [
    "1\tAnna\t_\tPROPN\t_\t_\t3\tnsubj:pass\t_\t_",
    "2\twas\t_\tAUX\t_\t_\t3\taux:pass\t_\t_",
    "3\tseen\t_\tVERB\t_\t_\t0\troot\t_\tZeroSubject=Yes",
    "4\tleft\t_\tVERB\t_\t_\t3\tconj\t_\tSpaceAfter=No",
    "",
  ].join("\n"),
);
const overruled = (id, sentence = SENTENCE) => tokenAt(overrule(sentence, id), id).misc;

test("overruling contradicts the mark, and the tree where there is none", () => {
  assert.equal(overruled("3"), "ZeroSubject=No|ZeroSubjectChecked=Yes");
  assert.equal(overruled("2"), "ZeroSubject=Yes|ZeroSubjectChecked=Yes");
  assert.equal(overruled("4"), "SpaceAfter=No|ZeroSubject=No|ZeroSubjectChecked=Yes");
});

test("an overruling can be turned round or taken back", () => {
  const once = overrule(SENTENCE, "4");
  assert.equal(overruled("4", once), "SpaceAfter=No|ZeroSubject=Yes|ZeroSubjectChecked=Yes");
  assert.equal(tokenAt(withdraw(once, "4"), "4").misc, "SpaceAfter=No");
});

test("only a verb can be overruled", () => {
  assert.throws(() => overrule(SENTENCE, "1"), /not tagged as a verb/);
});

test("a verb and its marked auxiliary get the same answer", () => {
  const both = overrule(overrule(SENTENCE, "2"), "3");
  assert.equal(tokenAt(both, "2").misc, "ZeroSubject=No|ZeroSubjectChecked=Yes");
  assert.equal(tokenAt(both, "4").misc, "SpaceAfter=No");
});
