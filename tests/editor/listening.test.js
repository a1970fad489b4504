/** The parser hears of each decision, and answers for the undecided rest. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attachWord, offeredArcs } from "../../frontend/static/editor/corrections.js";
import { Listener } from "../../frontend/static/editor/parser/listener.js";
import { hear, isDecision, questionOf } from "../../frontend/static/editor/parser/listening.js";
import { editRow } from "../../frontend/static/editor/retagging.js";
import {
  commit,
  openState,
  redo,
  sentenceOf,
  passedIds,
  select,
  undo,
} from "../../frontend/static/editor/state.js";
import { findProblems } from "../../frontend/static/editor/tree/problems.js";
import { wordsOf } from "../../frontend/static/editor/tree/sentence.js";
import { arcs, conllu, randomTree, seeded, sentence, taggedRecord } from "./samples.js";

const PARSED = sentence(`
  1 Fees _ NOUN _ _ 2 compound
  2 shall _ NOUN _ _ 0 root
  3 apply _ NOUN _ _ 2 nmod
  4 now _ ADV _ _ 2 advmod`);
const ANSWER = taggedRecord(
  sentence(`
    1 Fees _ X _ _ 3 nsubj
    2 shall _ X _ _ 0 root
    3 apply _ VERB _ _ 2 xcomp
    4 now _ ADV _ _ 3 advmod`),
).proposal;
const decided = () => editRow(select(openState(taggedRecord(PARSED)), "2"), "upos", "AUX");
const tags = (state) =>
  wordsOf(state.sentence)
    .map(({ upos }) => upos)
    .join(" ");

test("the parser is told what was decided or passed, and nothing else", () => {
  assert.equal(
    questionOf(decided()),
    conllu("1 Fees _ NOUN _ _ 2 compound\n2 shall _ AUX\n3 apply\n4 now"),
  );
});

test("a gloss, a redo and discarding the changes are not decisions", () => {
  const state = decided();
  const steps = [
    [undo(state), editRow(undo(state), "upos", "X")],
    [undo(state), redo(undo(state))],
    [state, editRow(state, "misc:Gloss", "must")],
    [state, commit(state, sentenceOf(state.record))],
  ];
  assert.deepEqual(
    steps.map((pair) => isDecision(...pair)),
    [true, false, false, false],
  );
});

test("an answer changes only undecided cells, and one undo takes it back with its guesses", () => {
  const heard = hear(decided(), ANSWER);
  assert.equal(tags(heard), "NOUN AUX VERB ADV");
  assert.equal(arcs(heard.sentence), "Fees/2/compound shall/0/root apply/2/xcomp now/3/advmod");
  assert.deepEqual(heard.moved, ["3", "4"]);
  const offeredHead = (state, id) => offeredArcs(select(state, id))[0].head;
  assert.deepEqual([offeredHead(heard, "1"), offeredHead(heard, "4")], ["2", "3"]);
  assert.deepEqual([tags(undo(heard)), offeredHead(undo(heard), "4")], ["NOUN NOUN NOUN ADV", "2"]);
});

test("a word that was passed while the answer was on its way stays", () => {
  assert.equal(tags(hear(select(decided(), "4"), ANSWER)), "NOUN AUX NOUN ADV");
});

test("no answer makes a cycle or a second root, or moves an arc that was decided or passed", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const id = 1 + random.below(8);
    const state = attachWord(
      openState(taggedRecord(randomTree(random, 8))),
      `${id}`,
      `${(id + 1 + random.below(8)) % 9}`,
    );
    const heard = hear(state, taggedRecord(randomTree(random, 8)).proposal);
    const fixed = [...passedIds(state), `${id}`];
    const heads = (each) => fixed.map((word) => wordsOf(each.sentence)[word - 1].head);
    assert.deepEqual(heads(heard), heads(state), `seed ${seed}`);
    assert.deepEqual(findProblems(heard.sentence, false), [], `seed ${seed}`);
  }
});

/** The tags once the listener has asked, with `meanwhile` run before the answer arrives. */
async function afterAsking(meanwhile) {
  const world = { time: 0, hasDialog: false, pendingSave: null, requests: 0 };
  const editor = {
    state: decided(),
    update: (change) => (editor.state = change(editor.state)),
    page: { hasDialog: () => world.hasDialog },
    session: {
      outbox: { store: { get: () => world.pendingSave } },
      request: async () => {
        if (!world.requests++) meanwhile(world, editor);
        return ANSWER;
      },
    },
  };
  const listener = new Listener(editor, () => world.time);
  listener.tell();
  await new Promise(setImmediate);
  return { editor, listener, world, isTaken: tags(editor.state).includes("VERB") };
}

test("an answer is dropped if it is late, or after an edit, a save or a failure", async () => {
  const { isTaken, listener } = await afterAsking(() => {});
  assert.deepEqual(
    [isTaken, listener.hasJustChangedTree(), listener.hasJustChangedTree()],
    [true, true, false],
  );
  for (const meanwhile of [
    (world) => (world.time = 2000),
    (world) => (world.pendingSave = {}),
    (_, editor) => editor.update(undo),
    () => assert.fail("503"),
  ]) {
    assert.equal((await afterAsking(meanwhile)).isTaken, false);
  }
});

test("nothing changes under an open picker, and the parser is asked again when it closes", async () => {
  const { editor, listener, world, isTaken } = await afterAsking((now) => (now.hasDialog = true));
  assert.equal(isTaken, false);
  world.hasDialog = false;
  await listener.resume();
  assert.equal(tags(editor.state), "NOUN AUX VERB ADV");
});
