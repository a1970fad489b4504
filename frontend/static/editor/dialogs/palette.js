/** The command palette: every action that applies now, found by its name. */

import { openPicker } from "./picker.js";

/** The groups that have no buttons of their own come first. */
const GROUPS = ["Sentence", "Save", "Words", "Arcs", "Tags", "View", "Move"];

/** @param {import("../editor.js").Editor} editor @param {string[]} [groups] */
export function openPalette(editor, groups) {
  const all = new Set([...GROUPS, ...editor.keymap.commands.map(({ group }) => group)]);
  const options = (groups ?? [...all])
    .flatMap((name) => editor.keymap.commands.filter(({ group }) => group === name))
    .filter(({ id }) => id !== "palette" && editor.applies(id))
    .map(({ id, title }) => ({ id, value: title, aside: editor.keyCaps(id)[0] }));
  openPicker(editor, { title: "Actions", options, onPick: ({ id }) => editor.run(id) });
}
