/** Keys, hint letters and type-ahead. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { COMMANDS } from "../../frontend/static/editor/commands/all.js";
import { hintNames } from "../../frontend/static/editor/hints.js";
import { Keymap, keyCap, keyNames } from "../../frontend/static/editor/keymap.js";
import { labelOptions, ranked } from "../../frontend/static/editor/ranking.js";

const keymap = new Keymap(COMMANDS);
const commandFor = (press, keys = keymap) => keys.commandFor(keyNames({ code: "", ...press }))?.id;

test("no two commands share a key, and none needs brackets, a backslash or Alt", () => {
  const keys = COMMANDS.flatMap((command) => command.keys ?? []);
  assert.equal(new Set(keys).size, keys.length);
  assert.deepEqual(
    keys.filter((key) => /[[\]\\]|Alt/.test(key)),
    [],
  );
});

test("the manual lists every command that has a key", () => {
  const manual = readFileSync(new URL("../../docs/editor.md", import.meta.url), "utf8");
  const missing = COMMANDS.filter(
    ({ keys, title }) =>
      keys && !manual.includes(`${keys.map((key) => `\`${keyCap(key)}\``).join(", ")} | ${title}`),
  );
  assert.deepEqual(
    missing.map(({ id }) => id),
    [],
  );
});

test("bare Delete and Backspace do nothing", () => {
  assert.deepEqual(
    [commandFor({ key: "Delete" }), commandFor({ key: "Backspace" })],
    [undefined, undefined],
  );
  assert.equal(commandFor({ key: "Delete", shiftKey: true }), "delete");
});

test("keys do not fire while an input method composes, or with Ctrl+Alt", () => {
  assert.equal(commandFor({ key: "r", isComposing: true }), undefined);
  assert.equal(commandFor({ key: "r", keyCode: 229 }), undefined);
  assert.equal(commandFor({ key: "s", ctrlKey: true, altKey: true }), undefined);
});

test("keys work on Hebrew, Russian, French and Dvorak keyboards, and with Caps Lock", () => {
  assert.equal(commandFor({ key: "ר", code: "KeyR" }), "deprel");
  assert.equal(commandFor({ key: "я", code: "KeyZ", ctrlKey: true }), "undo");
  assert.equal(commandFor({ key: "é", code: "Digit2" }), "guess-2");
  assert.equal(commandFor({ key: "2", code: "Digit2", shiftKey: true }), "guess-2");
  assert.equal(commandFor({ key: "r", code: "KeyO" }), "deprel");
  assert.equal(commandFor({ key: "R", code: "KeyR" }), "deprel");
});

test("a rebound key leaves the command that had it", () => {
  const rebound = keymap.rebind({ id: "approve" }, "r");
  assert.equal(commandFor({ key: "r" }, rebound), "approve");
  assert.deepEqual(rebound.keysOf({ id: "deprel", keys: ["r"] }), []);
});

test("no hint begins another, and 290 words need two letters at most", () => {
  for (const count of [1, 26, 27, 290, 2000]) {
    const names = hintNames(count).sort();
    assert.equal(names.length, count);
    assert.ok(names.every((name, index) => !names[index + 1]?.startsWith(name)));
  }
  assert.equal(hintNames(290).at(-1).length, 2);
});

test("type-ahead puts an exact match first, then the parser's guesses, then frequent labels", () => {
  const labels = [
    ["obj", 5],
    ["obl", 90],
    ["orphan", 1],
    ["obl:agent", 2],
  ].map(([value, count]) => ({ value, count, description: "" }));
  const options = labelOptions([["obl:agent", 0.7]], labels, ["obj"]);
  const values = (typed) => ranked(options, typed).map(({ value }) => value);
  assert.deepEqual(values("o"), ["obl:agent", "obl", "orphan", "obj"]);
  assert.deepEqual(values("obl"), ["obl", "obl:agent"]);
  assert.deepEqual(values("ag"), ["obl:agent"]);
});
