/** Lists every command with its keys, and lets the person give it another. */

import { element } from "../../js/dom.js";
import { paint, shape } from "../drawing/shapes.js";
import { Keymap, keyNames } from "../keymap.js";
import { button, openModal } from "./modal.js";

/** @import {Editor} from "../editor.js" */
/** @import {Command} from "../commands/command.js" */

const ADVICE =
  "To change a key, choose it and press the new one. Your keys are kept in this browser.";

/** @param {Editor} editor */
export function showKeys(editor) {
  const list = element("div", { class: "key-groups" });
  const advice = element("p", { class: "muted", role: "status" }, ADVICE);
  /** @type {Command | null} */
  let waiting = null;
  const draw = () => paint(list, groupsOf(editor, waiting));
  list.addEventListener("click", ({ target }) => {
    const id = /** @type {Element} */ (target).closest("button")?.dataset.rebind;
    waiting = id ? editor.command(id) : null;
    draw();
  });
  list.addEventListener("keydown", (event) => {
    const [name] = keyNames(event);
    if (!waiting || !name) return;
    if (event.key !== "Tab") event.preventDefault();
    if (event.key !== "Tab" && event.key !== "Escape")
      advice.textContent = rebind(editor, waiting, name);
    waiting = null;
    draw();
  });
  const reset = () => {
    editor.useKeymap(new Keymap(editor.keymap.commands));
    advice.textContent = ADVICE;
    draw();
  };
  draw();
  const dialog = openModal(editor, "Keys", "keys", () => [
    advice,
    list,
    element("footer", {}, button("Use the standard keys", reset)),
  ]);
  dialog.focus();
}

/**
 * @param {Editor} editor
 * @param {Command} command
 * @param {string} name
 * @returns {string} What happened.
 */
function rebind(editor, command, name) {
  if (command.id === "delete" && ["Delete", "Backspace"].includes(name)) {
    return "That key is too easy to hit by mistake. Hold Shift or Ctrl with it.";
  }
  const holder = editor.keymap.commandFor([name]);
  editor.useKeymap(editor.keymap.rebind(command, name));
  const taken = holder && holder !== command ? ` It no longer runs “${holder.title}”.` : "";
  return `${editor.keyCaps(command.id)[0]} now runs “${command.title}”.${taken}`;
}

/** @param {Editor} editor @param {Command | null} waiting */
function groupsOf(editor, waiting) {
  const { commands } = editor.keymap;
  /** @param {Command} command */
  const row = (command) => {
    const caps = editor.keyCaps(command.id).map((cap) => shape("kbd", {}, cap));
    const keys = command === waiting ? [shape("i", {}, "press a key")] : caps;
    return shape("button", { type: "button", "data-rebind": command.id }, [
      shape("span", {}, command.title),
      ...keys,
    ]);
  };
  return [...new Set(commands.map(({ group }) => group))].map((name) =>
    shape("section", {}, [
      shape("h3", {}, name),
      ...commands.filter(({ group }) => group === name).map(row),
    ]),
  );
}
