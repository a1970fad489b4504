/** The editor's three-way merge gives what the server's gives, on the cases that they share. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { merge } from "../../frontend/static/editor/merging/merge.js";
import { writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { sentence } from "./samples.js";

const CASES = JSON.parse(readFileSync(new URL("../batches/merges.json", import.meta.url)));
const read = (lines) => sentence(lines.join("\n"));

for (const { name, base, ours, theirs, choices = {}, result, conflicts } of CASES) {
  test(name, () => {
    const choose = (key) => (choices[key] === "theirs" ? "theirs" : "mine");
    const merged = merge(read(base), { mine: read(ours), theirs: read(theirs) }, choose);
    assert.equal(writeSentence(merged.sentence), writeSentence(read(result)));
    assert.deepEqual(
      merged.clashes.map(({ key }) => key),
      conflicts,
    );
  });
}
