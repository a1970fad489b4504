/** What hangs on words follows them through edits: the enhanced graph, IDs in MISC, and mentions. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attach } from "../../frontend/static/editor/tree/arcs.js";
import { addEnhancedArc, changeEnhancedArc } from "../../frontend/static/editor/tree/graph.js";
import {
  deleteNode,
  insertWord,
  joinWords,
  setCell,
  splitWord,
} from "../../frontend/static/editor/tree/words.js";
import { RICH, sentence, tree } from "./samples.js";

const UD = { severalRoots: false, rootRelation: "root" };
const column = (edited, name) => edited.tokens.map((token) => token[name]).join(" ");
/** Words a, b, c… that all depend on the last, with these MISC cells. */
function marked(cells) {
  const all = cells.split(" ");
  const line = (misc, index) =>
    `${index + 1} ${"abcdef"[index]} _ _ _ _ ${index + 1 === all.length ? 0 : all.length} x _ ${misc}`;
  return sentence(all.map(line).join("\n"));
}

const WANTS = sentence(`
  1 She _ _ _ _ 2 nsubj 2:nsubj|3:nsubj:xsubj
  2 helps _ _ _ _ 0 root 0:root
  3 cook _ _ _ _ 2 xcomp 2:xcomp`);

test("an inserted word and a split word's new part join the graph once they are attached", () => {
  const inserted = attach(insertWord(WANTS, "1", "often"), "2", "3", UD).sentence;
  assert.equal(
    column(setCell(inserted, "2", "deprel", "advmod"), "deps"),
    "3:nsubj|4:nsubj:xsubj 3:advmod 0:root 3:xcomp",
  );
  const split = splitWord(WANTS, "3", ["co", "ok"]);
  assert.equal(setCell(split, "4", "deprel", "goeswith").tokens[3].deps, "3:goeswith");
});

test("the first enhanced arc of a sentence is added to a copy of its basic tree", () => {
  const plain = tree("She/2/nsubj helps/0/root cook/2/xcomp");
  assert.equal(
    column(addEnhancedArc(plain, "1", { head: "3", relation: "nsubj:xsubj" }), "deps"),
    column(WANTS, "deps"),
  );
});

test("the arc that links a word to the root cannot be removed, and another can", () => {
  assert.throws(
    () => changeEnhancedArc(WANTS, "3", { head: "2", relation: "xcomp" }, null),
    /only link to the root/,
  );
  const removed = changeEnhancedArc(WANTS, "1", { head: "3", relation: "nsubj:xsubj" }, null);
  assert.equal(removed.tokens[0].deps, "2:nsubj");
});

test("a deleted verb's controlled subject is not passed on to its head", () => {
  assert.equal(column(deleteNode(WANTS, "3"), "deps"), "2:nsubj 0:root");
});

test("the dependents of a deleted empty node fall back on the basic tree", () => {
  assert.match(column(deleteNode(RICH, "6.1"), "deps"), / 6:punct 1:conj 6:dep 1:punct$/);
});

test("IDs in CxnElt and CopyOf follow their words, and go when those are deleted", () => {
  const before = marked("CxnElt=2:A.x,3:B.y CopyOf=3 CopyOf=-1");
  assert.equal(
    column(insertWord(before, "0", "z"), "misc"),
    "_ CxnElt=3:A.x,4:B.y CopyOf=4 CopyOf=-1",
  );
  assert.equal(column(deleteNode(before, "2"), "misc"), "CxnElt=2:B.y CopyOf=-1");
  assert.equal(joinWords(before, "2").tokens[0].misc, "CxnElt=2:A.x,2:B.y");
});

for (const [behaviour, before, edit, after] of [
  [
    "a deleted first word hands its bracket, head and bridge to the next",
    "Bridge=e9<e1|Entity=(e1-person-3 _ Entity=e1) _",
    (shown) => deleteNode(shown, "1"),
    "Bridge=e9<e1|Entity=(e1-person-2 Entity=e1) _",
  ],
  [
    "a deleted last word hands its bracket back",
    "Entity=(1-person-new-2-sgl Entity=1) _",
    (shown) => deleteNode(shown, "2"),
    "Entity=(1-person-new-1-sgl) _",
  ],
  [
    "a split word stays whole inside its mentions",
    "Entity=(e1-person-2(e2-place-1) Entity=e1) _",
    (shown) => splitWord(shown, "1", ["a", "z"]),
    "Entity=(e1-person-3(e2-place-1|SpaceAfter=No Entity=e2) Entity=e1) _",
  ],
  [
    "joined words keep the mentions of both",
    "Entity=(1-person-new-1) Entity=(2-place-new-2 Entity=2) _",
    (shown) => joinWords(shown, "1"),
    "Entity=(2-place-new-2(1-person-new-1) Entity=2) _",
  ],
  [
    "joining does not make two mentions cross",
    "Entity=(e1-person-1 Entity=e1) Entity=(e2-place-2 Entity=e2)",
    (shown) => joinWords(shown, "2"),
    "Entity=(e1-person-1 Entity=e1) Entity=(e2-place-1)",
  ],
  [
    "a discontinuous mention that loses a part becomes a plain one",
    "Entity=(e1[1/2]-person-2) _ Entity=(e1[2/2]-person-2)",
    (shown) => deleteNode(shown, "1"),
    "_ Entity=(e1-person-1)",
  ],
  [
    "a deleted word's discourse unit and XML tag start at the next",
    "Discourse=joint:2->1|XML=<q> _ XML=</q>",
    (shown) => deleteNode(shown, "1"),
    "Discourse=joint:2->1|XML=<q> XML=</q>",
  ],
]) {
  test(behaviour, () => assert.equal(column(edit(marked(before)), "misc"), after));
}
