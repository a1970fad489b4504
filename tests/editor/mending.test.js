/** Decoding around pinned arcs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  attachWord,
  confirmWord,
  takeOfferedArc,
} from "../../frontend/static/editor/corrections.js";
import { bestTree } from "../../frontend/static/editor/parser/spanning.js";
import {
  doubtfulIds,
  openState,
  select,
  undo,
  withSettings,
} from "../../frontend/static/editor/state.js";
import { findProblems } from "../../frontend/static/editor/tree/problems.js";
import { wordsOf } from "../../frontend/static/editor/tree/sentence.js";
import { arcs, parsedRecord, parsedState, randomTree, seeded, tree } from "./samples.js";

const total = (edges) => edges.reduce((sum, { score }) => sum + score, 0);

function isTree(edges) {
  const climb = (node) => (node ? edges[node - 1].head : 0);
  return edges.every(({ dependent }) => edges.reduce(climb, dependent) === 0);
}

function bruteForce(size, edges, chosen = []) {
  if (chosen.length === size - 1) return isTree(chosen) ? total(chosen) : -Infinity;
  const options = edges.filter(({ dependent }) => dependent === chosen.length + 1);
  return Math.max(...options.map((edge) => bruteForce(size, edges, [...chosen, edge])));
}

test("the decoder finds a tree as good as brute force does, on sparse graphs with ties", () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = seeded(seed);
    const size = 2 + random.below(6);
    const edges = wordsOf(randomTree(random, size - 1)).flatMap(({ id, head }) =>
      [Number(head), random.below(size), random.below(size), random.below(size)]
        .filter((candidate) => candidate !== Number(id))
        .map((candidate) => ({ head: candidate, dependent: Number(id), score: random.below(9) })),
    );
    const found = bestTree(size, edges);
    assert.ok(isTree(found), `seed ${seed}`);
    assert.equal(total(found), bruteForce(size, edges), `seed ${seed}`);
  }
});

const PARSED = tree("see/0/root men/1/obj today/2/nmod here/2/advmod");
const RIVALS = {
  3: [
    [2, 0.6, "nmod"],
    [1, 0.4, "obl"],
  ],
  4: [
    [2, 0.6, "advmod"],
    [1, 0.4, "advmod"],
  ],
};

test("one correction moves the arc that would cross it, and one undo takes both back", () => {
  const mended = attachWord(parsedState(PARSED, RIVALS), "3", "1");
  assert.equal(arcs(mended.sentence), "see/0/root men/1/obj today/1/obl here/1/advmod");
  assert.deepEqual(mended.moved, ["4"]);
  assert.equal(arcs(undo(mended).sentence), arcs(PARSED));
});

test("with mending off, nothing but the head changes", () => {
  const state = withSettings(parsedState(PARSED, RIVALS), { mending: false });
  assert.equal(
    arcs(attachWord(state, "3", "1").sentence),
    "see/0/root men/1/obj today/1/nmod here/2/advmod",
  );
});

test("arcs that were confirmed, uploaded or approved are pinned", () => {
  const record = parsedRecord(PARSED, RIVALS);
  const states = [
    confirmWord(select(openState(record), "4")),
    openState({ ...record, given_arcs: [4] }),
    openState({ ...record, source: "upload" }),
    openState({ ...record, source: "person", status: "approved" }),
  ];
  for (const state of states)
    assert.equal(wordsOf(attachWord(state, "3", "1").sentence)[3].head, "2");
});

test("the first doubt is selected, and a decision lifts the doubt", () => {
  const state = parsedState(PARSED, RIVALS);
  assert.deepEqual([state.selection, [...doubtfulIds(state)]], ["3", ["3", "4"]]);
  assert.deepEqual([...doubtfulIds(takeOfferedArc(state, 0))], ["4"]);
});

test("mending any tree keeps one root, and moves no pinned arc but for a swap", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const parsed = randomTree(random, 9);
    const rivals = Object.fromEntries(
      wordsOf(parsed).map(({ id, head }) => {
        const heads = new Set([Number(head), 0, random.below(10), random.below(10)]);
        heads.delete(Number(id));
        return [id, [...heads].map((candidate) => [candidate, random.next(), "dep"])];
      }),
    );
    let state = parsedState(parsed, rivals);
    for (let step = 0; step < 6; step++) {
      const id = 1 + random.below(9);
      const [head, before] = [`${(id + 1 + random.below(9)) % 10}`, wordsOf(state.sentence)];
      state = attachWord(state, `${id}`, head);
      const after = wordsOf(state.sentence);
      const forced = before.filter(
        (word, i) => word.standing !== "proposed" && i !== id - 1 && word.head !== after[i].head,
      );
      assert.equal(after[id - 1].head, head);
      assert.ok(
        forced.length === 0 || (forced.length === 1 && state.note.text.includes("swapped")),
      );
      assert.deepEqual(findProblems(state.sentence, false), [], `seed ${seed}`);
    }
  }
});
