/** Reading and writing CoNLL-U, and edits to words and arcs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attach } from "../../frontend/static/editor/tree/arcs.js";
import { orderedFeatures, toggleFeature } from "../../frontend/static/editor/tree/cells.js";
import { readSentence, writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { writeLatex } from "../../frontend/static/editor/tree/latex.js";
import {
  dissolveMultiword,
  groupWithNext,
  setMultiword,
} from "../../frontend/static/editor/tree/multiword.js";
import { findProblems } from "../../frontend/static/editor/tree/problems.js";
import { tokenAt } from "../../frontend/static/editor/tree/sentence.js";
import {
  deleteNode,
  insertEmptyNode,
  insertWord,
  joinWords,
  setCell,
  splitWord,
} from "../../frontend/static/editor/tree/words.js";
import { RICH, arcs, conllu, sentence, tree } from "./samples.js";

const UD = { severalRoots: false, rootRelation: "root" };
const ids = (edited) => edited.tokens.map(({ id, form }) => `${id}:${form}`).join(" ");

test("an edit to one cell changes that line alone", () => {
  const [before, after] = [RICH, setCell(RICH, "6", "lemma", "ella")].map((s) =>
    writeSentence(s).split("\n"),
  );
  assert.deepEqual(
    after.filter((line, index) => line !== before[index]),
    ["6\tlei\tella\tPRON\tPE\t_\t1\tconj\t6.1:nsubj\t_"],
  );
});

test("odd spaces in forms and comments are written back as they were", () => {
  const text = "#\n# note = \u00a0 \n1\t10 000\t\u00a0\t_\t_\ts|m\t_\t_\t_\tTranslit==\n\n";
  assert.equal(writeSentence(readSentence(text)), text);
});

test("pasted text may have a BOM, CRLF, and spaces for tabs", () => {
  assert.equal(
    writeSentence(readSentence("\uFEFF1 Go _ _ _ _ 0 root _ _\r\n")),
    conllu("1 Go _ _ _ _ 0 root"),
  );
});

test("unreadable text is refused with its line and cause", () => {
  assert.throws(() => readSentence("# c\n1\tGo"), /Line 2: expected 10 columns/);
  assert.throws(() => sentence("1 a\n3 b"), /Line 2: expected ID 2/);
  assert.throws(() => sentence("1-3 ab\n1 a\n2 b"), /Line 1: the range/);
  assert.throws(() => sentence("1 a _ _ _ _ x"), /the head must be/);
});

test("tabs and line ends typed into a cell cannot break its line", () => {
  assert.equal(tokenAt(setCell(RICH, "1", "lemma", " a\tb\nc "), "1").lemma, "a b c");
});

test("features are ordered without regard to case, and nameless ones keep their places", () => {
  assert.equal(
    orderedFeatures("NumType=Card|Number=Sing|Case=Nom,Acc"),
    "Case=Acc,Nom|Number=Sing|NumType=Card",
  );
  assert.equal(orderedFeatures("s|3|i|p"), "s|3|i|p");
  assert.equal(toggleFeature("Gender=Fem|Number=Sing", "Gender=Masc"), "Gender=Masc|Number=Sing");
  assert.equal(toggleFeature("Gender=Fem", "Gender=Fem"), "_");
});

test("attaching a word to its own descendant swaps their roles", () => {
  const { sentence: swapped, swap } = attach(tree("see/0/root of/1/obl law/2/case"), "2", "3", UD);
  assert.equal(arcs(swapped), "see/0/root of/3/case law/1/obl");
  assert.deepEqual(swap, { demoted: "2", promoted: "3" });
});

test("a new root takes the old one under it, unless the scheme allows several", () => {
  const before = tree("is/0/root good/1/cop");
  assert.equal(arcs(attach(before, "2", "0", UD).sentence), "is/2/cop good/0/root");
  assert.equal(
    arcs(attach(before, "2", "0", { ...UD, severalRoots: true }).sentence),
    "is/0/root good/0/cop",
  );
});

test("a cycle and a head out of range are found, and can be mended", () => {
  const broken = tree("a/0/root b/3/x c/2/y d/9/z");
  assert.deepEqual(
    findProblems(broken, false).map(({ severity, word }) => [severity, word]),
    [
      ["broken", "2"],
      ["broken", "4"],
    ],
  );
  const mended = attach(attach(broken, "2", "1", UD).sentence, "4", "1", UD).sentence;
  assert.deepEqual(findProblems(mended, false), []);
});

test("a new arc moves the DEPS entry that mirrored it, and flags the others", () => {
  const moved = attach(RICH, "4", "7", UD).sentence;
  assert.equal(tokenAt(moved, "4").deps, "6.1:obl:a|7:obl:a");
  assert.deepEqual(
    findProblems(moved, false).map(({ severity, word }) => [severity, word]),
    [["warning", "4"]],
  );
  assert.equal(tokenAt(setCell(RICH, "4", "deprel", "obj"), "4").deps, "1:obj|6.1:obl:a");
});

test("splitting a word renumbers heads, ranges, empty nodes and DEPS, and keeps the text", () => {
  const split = splitWord(RICH, "1", ["Par", "la"]);
  assert.equal(ids(split), "1:Par 2:la 3-4:al 3:a 4:il 5:giudice 6:, 7:lei 7.1:parla 8:no 9:.");
  assert.equal(tokenAt(split, "5").deps, "1:obl:a|7.1:obl:a");
  assert.deepEqual([tokenAt(split, "1").misc, tokenAt(split, "3").head], ["SpaceAfter=No", "5"]);
  assert.deepEqual(split.comments, RICH.comments);
});

test("joining keeps the higher word's annotation and both words' dependents", () => {
  assert.equal(
    arcs(joinWords(tree("very/2/advmod New/3/amod York/4/nsubj is/0/root"), "2")),
    "very/2/advmod NewYork/3/nsubj is/0/root",
  );
  assert.equal(ids(joinWords(RICH, "2")), "1:Parla 2:al 3:giudice 4:, 5:lei 5.1:parla 6:no 7:.");
});

test("joined words keep their space only where UD allows one", () => {
  const joined = (words) => joinWords(tree(words), "1").tokens[0].form;
  assert.deepEqual(["agree ment", "10 000", "học sinh đến"].map(joined), [
    "agreement",
    "10 000",
    "học sinh",
  ]);
});

test("inserting, deleting and respelling a word bring # text up to date", () => {
  assert.equal(insertWord(RICH, "1", "ora").comments[2], "# text = Parla ora al giudice, lei no.");
  assert.equal(deleteNode(RICH, "5").comments[2], "# text = Parla al giudice lei no.");
  assert.equal(setCell(RICH, "6", "form", "lui").comments[2], "# text = Parla al giudice, lui no.");
});

test("punctuation stays attached when a word is inserted before it", () => {
  const text = (shown) => shown.comments[2].replace("# text = ", "");
  assert.equal(text(insertWord(RICH, "4", "nuovo")), "Parla al giudice nuovo, lei no.");
  assert.equal(text(insertWord(RICH, "7", "mai")), "Parla al giudice, lei no mai.");
  assert.equal(text(insertWord(RICH, "7", ")")), "Parla al giudice, lei no).");
  assert.equal(text(insertWord(RICH, "5", "e")), "Parla al giudice, e lei no.");
  assert.equal(insertWord(RICH, "4", "nuovo").tokens[4].misc, "Gloss=a=b");
});

test("a word inserted after an elision holds on to that", () => {
  const elided = sentence(`
    # text = l'ente
    1 l' _ _ _ _ 2 det _ SpaceAfter=No
    2 ente _ _ _ _ 0 root`);
  assert.deepEqual(insertWord(elided, "1", "altro").comments, ["# text = l'altro ente"]);
});

test("a deleted word's dependents go to its head, and a deleted root has an heir", () => {
  assert.equal(arcs(deleteNode(tree("a/0/root b/1/x c/2/y"), "2")), "a/0/root c/1/y");
  assert.equal(arcs(deleteNode(tree("a/0/root b/1/x c/1/y d/3/z"), "1")), "b/2/x c/0/root d/2/z");
});

test("empty nodes are numbered in order, and their arcs go when they do", () => {
  assert.equal(tokenAt(insertEmptyNode(RICH, "6", "_"), "7").deps, "6.2:advmod");
  assert.equal(tokenAt(deleteNode(RICH, "6.1"), "4").deps, "1:obl:a");
});

test("a multiword token can be made with three parts, shrunk and dissolved", () => {
  const plain = sentence(
    "# text = dammelo!\n1 dammelo dare VERB _ _ 0 root _ SpaceAfter=No\n2 ! _ _ _ _ 1 punct",
  );
  const three = setMultiword(plain, "1", "dammelo", ["da", "me", "lo"]);
  assert.equal(
    writeSentence(three),
    conllu(`
    # text = dammelo!
    1-3 dammelo _ _ _ _ _ _ _ SpaceAfter=No
    1 da dare VERB _ _ 0 root
    2 me _ _ _ _ 1
    3 lo _ _ _ _ 1
    4 ! _ _ _ _ 1 punct`),
  );
  assert.equal(
    ids(setMultiword(three, "2", "dammelo", ["damme", "lo"])),
    "1-2:dammelo 1:damme 2:lo 3:!",
  );
  assert.equal(dissolveMultiword(three, "2").comments[0], "# text = da me lo!");
});

test("grouping with the next word extends a multiword token", () => {
  const grouped = groupWithNext(RICH, "2");
  assert.equal(tokenAt(grouped, "2-4").misc, "SpaceAfter=No");
  assert.equal(tokenAt(grouped, "4").misc, "Gloss=a=b");
});

test("LaTeX's special characters stay text", () => {
  const latex = writeLatex(tree("5%&\\x{}/0/root a_b/1/nmod"));
  assert.ok(latex.includes("5\\%\\char38{}\\textbackslash{}x\\{\\} \\& a\\_b \\\\"));
  assert.ok(latex.includes("\\deproot{1}{root}\n  \\depedge{1}{2}{nmod}"));
});
