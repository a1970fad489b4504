import assert from "node:assert/strict";
import { test } from "node:test";

import { readSentence } from "../../frontend/static/editor/tree/conllu.js";
import { wordsOf } from "../../frontend/static/editor/tree/sentence.js";
import {
  deleteNode,
  insertWord,
  joinWords,
  splitWord,
} from "../../frontend/static/editor/tree/words.js";
import {
  extentOf,
  framesOf,
  giving,
  newKey,
  withFrame,
} from "../../frontend/frames/static/frames/layer.js";

const LINES = ["The 2", "tenants 4", "shall 4", "pay 0", "fees 4", ". 4"].map((line, index) => {
  const [form, head] = line.split(" ");
  return [index + 1, form, "_", "_", "_", "_", head, "dep", "_", "_"].join("\t");
});
const BARE = readSentence(`${LINES.join("\n")}\n\n`);
const TRIGGERED = { key: "k", name: "A=b", trigger: [3], elements: [] };
const FRAMED = withFrame(
  BARE,
  giving(giving(TRIGGERED, "Party", "words", [1, 2]), "Action", "heads", [4]),
);

/** @param {import("../../frontend/static/editor/tree/sentence.js").Sentence} sentence */
function reading(sentence) {
  const [frame] = framesOf(sentence);
  const forms = (/** @type {number[]} */ ids) =>
    ids.map((id) => wordsOf(sentence)[id - 1].form).join(" ");
  return [frame.trigger, ...frame.elements.map((each) => extentOf(sentence, frame, each))].map(
    forms,
  );
}

test("a frame is written as the server reads it", () => {
  assert.deepEqual(
    wordsOf(FRAMED).map(({ misc }) => misc),
    [
      "Frame:k:Party=word",
      "Frame:k:Party=word",
      "Frame:k=A%3Db",
      "Frame:k:Action=subtree",
      "_",
      "_",
    ],
  );
  assert.equal(newKey(BARE, 3), "brfx");
  assert.deepEqual(reading(FRAMED), ["shall", "pay fees", "The tenants"]);
});

test("a frame survives inserting, joining and splitting words", () => {
  assert.deepEqual(reading(insertWord(FRAMED, "0", "So")), reading(FRAMED));
  assert.deepEqual(reading(joinWords(FRAMED, "4")), ["shall", "payfees", "The tenants"]);
  assert.deepEqual(reading(splitWord(FRAMED, "2", ["ten", "ants"])), [
    "shall",
    "pay fees",
    "The ten ants",
  ]);
});

test("an element outlives the deletion of its head or of the trigger", () => {
  assert.deepEqual(
    reading(deleteNode(withFrame(BARE, giving(TRIGGERED, "Party", "heads", [2])), "2")),
    ["shall", "The"],
  );
  assert.deepEqual(reading(deleteNode(FRAMED, "3")), ["", "pay fees", "The tenants"]);
});

test("removing a frame leaves the sentence as it was", () => {
  assert.deepEqual(withFrame(FRAMED, { ...TRIGGERED, trigger: [] }), BARE);
});
