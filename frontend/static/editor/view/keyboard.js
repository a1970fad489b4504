/** Turns key presses into commands, or into a pick while the editor waits for a word. */

import { finishPicking } from "../commands/picking.js";
import { hintsOf } from "../hints.js";
import { keyNames } from "../keymap.js";
import { inReadingOrder, shownIds, stepAmong } from "../navigation.js";
import { ROOT } from "../tree/sentence.js";

/** @import {Editor} from "../editor.js" */
/** @import {Picking} from "../state.js" */

/** @param {Editor} editor */
export function listenToKeyboard(editor) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const names = keyNames(event);
    const isActivation =
      ["Enter", "Space"].includes(names[0]) && target.matches("button, a, summary");
    if (
      !names.length ||
      isActivation ||
      target.closest("dialog") ||
      document.querySelector("dialog[open]")
    )
      return;
    if (isFormKey(event, names[0])) return;
    const { picking } = editor.state;
    if (picking && pickByKey(editor, picking, names)) return event.preventDefault();
    const command = editor.keymap.commandFor(names, ({ id }) => editor.applies(id));
    const isTyping = target.matches("input, textarea, select");
    if (!command || (isTyping && !(command.whileTyping && names[0].startsWith("Mod+")))) return;
    event.preventDefault();
    if (command.repeats || !event.repeat) editor.run(command.id);
  });
}

/**
 * In a form beside the tree, such as the comment box, Ctrl+Enter sends that form, and undo and redo
 * work on its text.
 * @param {KeyboardEvent} event
 * @param {string} name
 * @returns {boolean} Whether the key belongs to the form.
 */
function isFormKey(event, name) {
  const form = /** @type {Element} */ (event.target).closest("form");
  if (!form) return false;
  if (name !== "Mod+Enter") return ["Mod+z", "Mod+Shift+z", "Mod+y"].includes(name);
  event.preventDefault();
  if (!event.repeat) form.requestSubmit();
  return true;
}

/**
 * @param {Editor} editor
 * @param {Picking} picking
 * @param {string[]} names
 * @returns {boolean} Whether the key was used.
 */
function pickByKey(editor, picking, names) {
  const { state } = editor;
  const go = (/** @type {Partial<Picking>} */ change) =>
    editor.update((now) => ({ ...now, picking: { ...picking, ...change } }));
  const finish = (/** @type {string} */ id) => editor.attempt(() => finishPicking(editor, id));
  const [name] = names;
  const letter = names
    .map((other) => other.replace("Shift+", ""))
    .find((other) => /^[a-z]$/.test(other));
  const across = { ArrowLeft: -1, ArrowRight: 1 }[name];
  const steps = across ? inReadingOrder(state, across) : { ArrowUp: -1, ArrowDown: 1 }[name];
  if (name === "Escape") finish(state.selection);
  else if (picking.letters === null) return false;
  else if (name === "Enter") finish(picking.target);
  else if (name === "Backspace") go({ letters: picking.letters.slice(0, -1) });
  else if (steps) go({ target: stepAmong(shownIds(state), picking.target, steps) });
  else if (names.includes(ROOT) && picking.purpose !== "goto") finish(ROOT);
  else if (!letter) return false;
  else {
    const [id, rest] = [...hintsOf(state)].find(([, hint]) => hint.startsWith(letter)) ?? [];
    if (id && rest === letter) finish(id);
    else if (id) go({ letters: picking.letters + letter });
  }
  return true;
}
