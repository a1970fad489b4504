/** Properties that hold after any sequence of edits. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attachWord, editCell } from "../../frontend/static/editor/corrections.js";
import { commit, openState, redo, select, undo } from "../../frontend/static/editor/state.js";
import { readSentence, writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { readDeps } from "../../frontend/static/editor/tree/enhanced.js";
import { addEnhancedArc } from "../../frontend/static/editor/tree/graph.js";
import { merge } from "../../frontend/static/editor/merging/merge.js";
import {
  dissolveMultiword,
  groupWithNext,
  setMultiword,
} from "../../frontend/static/editor/tree/multiword.js";
import { findProblems } from "../../frontend/static/editor/tree/problems.js";
import {
  EditError,
  nodesOf,
  tokensById,
  wordsOf,
} from "../../frontend/static/editor/tree/sentence.js";
import { spelledText, toggleSpaceAfter } from "../../frontend/static/editor/tree/spacing.js";
import {
  deleteNode,
  insertEmptyNode,
  insertWord,
  joinWords,
  splitWord,
} from "../../frontend/static/editor/tree/words.js";
import { RICH, parsedRecord, recordOf, seeded } from "./samples.js";

const TEXTS = ["a", "_", "#", "x y", "é\tש", "", "A=b|c", "1-2"];

function randomEdit(random, start) {
  const { sentence } = start;
  const [id, other] = [0, 0].map(() => random.among(wordsOf(sentence)).id);
  const node = random.among(nodesOf(sentence)).id;
  const state = select(start, id);
  const forms = ["p", "q", "r", "s"].slice(random.below(3));
  const edits = [
    () => attachWord(state, id, other),
    () => attachWord(state, id, "0"),
    () =>
      editCell(
        state,
        random.among(["form", "lemma", "upos", "feats", "misc"]),
        random.among(TEXTS),
      ),
    () => editCell(state, "deprel", random.among(["obl", "obj"])),
    ...[
      () => splitWord(sentence, id, forms),
      () => joinWords(sentence, id),
      () => insertWord(sentence, `${id - random.below(2)}`, random.among(TEXTS)),
      () => deleteNode(sentence, node),
      () => insertEmptyNode(sentence, random.among([node, "0"]), "_"),
      () => addEnhancedArc(sentence, id, { head: node, relation: "dep" }),
      () => setMultiword(sentence, id, "pq", forms),
      () => groupWithNext(sentence, id),
      () => dissolveMultiword(sentence, id),
      () => toggleSpaceAfter(sentence, id),
    ].map((edit) => () => commit(state, edit())),
  ];
  try {
    return random.among(edits)();
  } catch (error) {
    if (error instanceof EditError) return state;
    throw error;
  }
}

function* editedStates(seed, steps) {
  const random = seeded(seed);
  let state = openState(seed % 2 ? recordOf(RICH) : parsedRecord(RICH));
  for (let step = 0; step < steps; step++) yield (state = randomEdit(random, state));
}

test("any sequence of edits leaves a consistent sentence that reads back the same", () => {
  for (let seed = 0; seed < 300; seed++) {
    for (const { sentence, selection } of editedStates(seed, 25)) {
      const text = writeSentence(sentence);
      const context = `seed ${seed}\n${text}`;
      assert.equal(writeSentence(readSentence(text)), text, context);
      assert.deepEqual(
        findProblems(sentence, true).filter(({ severity }) => severity === "broken"),
        [],
        context,
      );
      assert.ok(wordsOf(sentence).filter(({ head }) => head === "0").length <= 1, context);
      assert.equal(sentence.comments[2], `# text = ${spelledText(sentence)}`, context);
      const heads = sentence.tokens.flatMap(({ deps }) => readDeps(deps).map(({ head }) => head));
      assert.ok(
        [selection, ...heads].every((id) => id === "0" || tokensById(sentence).has(id)),
        context,
      );
    }
  }
});

test("undoing any sequence of edits restores the original bytes, and redoing it the last", () => {
  for (let seed = 0; seed < 100; seed++) {
    const edited = [...editedStates(seed, 25)].at(-1);
    const undone = edited.past.reduce(undo, edited);
    assert.equal(writeSentence(undone.sentence), writeSentence(RICH));
    assert.equal(
      writeSentence(edited.past.reduce(redo, undone).sentence),
      writeSentence(edited.sentence),
    );
  }
});

test("merging any edits with no change gives those edits, and any two give a readable sentence", () => {
  for (let seed = 0; seed < 400; seed++) {
    const [mine, theirs] = [seed, seed + 1000].map(
      (start) => [...editedStates(start, 1 + (seed % 4))].at(-1).sentence,
    );
    for (const sides of [
      { mine, theirs: RICH },
      { mine: RICH, theirs: mine },
    ]) {
      const { sentence, clashes } = merge(RICH, sides);
      assert.deepEqual(
        [writeSentence(sentence), clashes],
        [writeSentence(mine), []],
        `seed ${seed}`,
      );
    }
    const text = writeSentence(merge(RICH, { mine, theirs }).sentence);
    assert.equal(writeSentence(readSentence(text)), text, `seed ${seed}`);
  }
});
