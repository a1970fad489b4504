/** Carrying edits onto another person's save or a newer model's tree. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attachWord, editCell } from "../../frontend/static/editor/corrections.js";
import { hearOfParse, mergeWith, takeNewerParse } from "../../frontend/static/editor/rebasing.js";
import { openState, redo, select, undo } from "../../frontend/static/editor/state.js";
import { writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { merge } from "../../frontend/static/editor/merging/merge.js";
import { tokenAt, withCells } from "../../frontend/static/editor/tree/sentence.js";
import {
  deleteNode,
  insertWord,
  setCell,
  setComments,
} from "../../frontend/static/editor/tree/words.js";
import { typeText } from "../../frontend/static/editor/typing.js";
import { RICH, arcs, parsedRecord, parsedState, recordOf, tree } from "./samples.js";

const BASE = tree("a/2/det b/0/root c/2/obj d/2/obl");

test("changes to different words, and to different cells of one word, merge", () => {
  const mine = withCells(BASE, "4", { head: "3" });
  const theirs = withCells(withCells(BASE, "1", { deprel: "nsubj" }), "4", { upos: "NOUN" });
  const { sentence, clashes } = merge(BASE, { mine, theirs });
  assert.deepEqual(
    [arcs(sentence), tokenAt(sentence, "4").upos, clashes],
    ["a/2/nsubj b/0/root c/2/obj d/3/obl", "NOUN", []],
  );
});

test("one person's head and another's relation for the same word clash, and either can win", () => {
  const sides = {
    mine: withCells(BASE, "4", { head: "3" }),
    theirs: withCells(BASE, "4", { deprel: "iobj" }),
  };
  const [clash] = merge(BASE, sides).clashes;
  assert.deepEqual([clash.mine, clash.theirs], ["obl of 3 c", "iobj of 2 b"]);
  assert.equal(arcs(merge(BASE, sides, () => "theirs").sentence), arcs(sides.theirs));
});

test("an edit follows its word when the other person inserts one", () => {
  const { sentence } = merge(BASE, {
    mine: withCells(BASE, "4", { head: "3" }),
    theirs: insertWord(BASE, "0", "z"),
  });
  assert.equal(arcs(sentence), "z/_/_ a/3/det b/0/root c/3/obj d/4/obl");
});

test("an edit to a word that the other person deleted is a clash", () => {
  const { clashes } = merge(BASE, {
    mine: setCell(BASE, "4", "lemma", "x"),
    theirs: deleteNode(BASE, "4"),
  });
  assert.deepEqual(
    clashes.map(({ mine, theirs }) => [mine, theirs]),
    [["d", "Deleted"]],
  );
});

test("two people who each delete a word and change a lemma keep all four edits", () => {
  const { sentence, clashes } = merge(BASE, {
    mine: deleteNode(setCell(BASE, "2", "lemma", "B"), "1"),
    theirs: deleteNode(setCell(BASE, "3", "lemma", "C"), "4"),
  });
  assert.deepEqual(
    [arcs(sentence), sentence.tokens.map(({ lemma }) => lemma), clashes],
    ["b/0/root c/1/obj", ["B", "C"], []],
  );
});

test("forms that each person changed merge into one # text", () => {
  const { sentence, clashes } = merge(RICH, {
    mine: setCell(RICH, "1", "form", "Va"),
    theirs: setCell(RICH, "6", "form", "lui"),
  });
  assert.deepEqual([sentence.comments[2], clashes], ["# text = Va al giudice, lui no.", []]);
});

test("comments that each person added are both kept", () => {
  const { sentence } = merge(BASE, {
    mine: setComments(BASE, "mine"),
    theirs: setComments(BASE, "theirs"),
  });
  assert.deepEqual(sentence.comments, ["# theirs", "# mine"]);
});

test("after a merge, undo and redo move through one's own steps and keep the other person's", () => {
  const edited = attachWord(attachWord(openState(recordOf(BASE)), "4", "3"), "1", "3");
  const theirs = recordOf(withCells(BASE, "3", { deprel: "iobj" }), { version: 2 });
  const merged = mergeWith(undo(edited), theirs);
  assert.equal(arcs(redo(merged).sentence), "a/3/det b/0/root c/2/iobj d/3/obl");
  assert.equal(writeSentence(undo(merged).sentence), theirs.conllu);
  assert.deepEqual(undo(merged).past, []);
});

test("undoing an edit that won a clash gives the other person's value", () => {
  const edited = attachWord(openState(recordOf(BASE)), "4", "3");
  const theirs = recordOf(withCells(BASE, "4", { head: "1" }), { version: 2 });
  assert.equal(writeSentence(undo(mergeWith(edited, theirs)).sentence), theirs.conllu);
});

test("a newer model's tree is only offered, and taking it keeps the person's decisions", () => {
  const edited = editCell(attachWord(parsedState(BASE), "4", "3"), "upos", "X");
  const newer = parsedRecord(
    withCells(tree("a/3/amod b/0/root c/2/obj d/2/iobj"), "4", { upos: "NOUN", lemma: "dd" }),
    {},
    2,
  );
  const told = hearOfParse(edited, newer);
  assert.equal(told.sentence, edited.sentence);
  const taken = takeNewerParse(told);
  assert.equal(arcs(taken.sentence), "a/3/amod b/0/root c/2/obj d/3/obl");
  assert.deepEqual(
    [
      tokenAt(taken.sentence, "4").upos,
      tokenAt(taken.sentence, "4").lemma,
      taken.moved,
      taken.model,
    ],
    ["X", "dd", ["1"], 2],
  );
  assert.equal(undo(taken).sentence, edited.sentence);
});

test("the first model fills in around the arcs that a person drew on an unparsed sentence", () => {
  const drawn = editCell(
    attachWord(openState(recordOf(tree("a b c d"))), "4", "3"),
    "deprel",
    "nmod",
  );
  assert.equal(
    arcs(takeNewerParse(hearOfParse(drawn, parsedRecord(BASE))).sentence),
    "a/2/det b/0/root c/2/obj d/3/nmod",
  );
});

test("a run of typing is one undo step, and DEPS and # text follow it", () => {
  const first = writeSentence(RICH).replace("8\t.", "8\t!");
  const texts = [first, `${first}oops`, first.replace("4\tdet\t4:det", "2\tdet\t4:det")];
  const typed = texts.reduce(typeText, select(openState(recordOf(RICH)), "1"));
  assert.deepEqual(
    [tokenAt(typed.sentence, "3").deps, typed.sentence.comments[2]],
    ["2:det", "# text = Parla al giudice, lei no!"],
  );
  assert.equal(writeSentence(undo(typed).sentence), writeSentence(RICH));
});

test("no other edit can push out text that is not yet readable", () => {
  const typed = typeText(openState(recordOf(RICH)), "1\thalf a line");
  assert.throws(() => attachWord(typed, "3", "1"), /Mend the CoNLL-U text first/);
});
