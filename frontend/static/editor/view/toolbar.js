/** Where the sentence stands in its corpus, and the state of every button that runs a command. */

import { shape } from "../drawing/shapes.js";

/** @param {import("../state.js").State} state */
export function drawPlace({ record }) {
  return [
    shape(
      "a",
      { href: `/corpora/${record.corpus}/`, title: "List this corpus’s sentences" },
      record.corpus_name,
    ),
    shape("h1", {}, `Sentence ${record.position}`),
    shape("span", { class: `badge ${record.status}`, "data-status": record.status }, record.status),
    record.status === "excluded" &&
      shape("button", { type: "button", class: "quiet", "data-command": "restore" }, "Bring back"),
    shape("button", { type: "button", class: "quiet split", "data-command": "move" }, record.split),
  ].filter((drawn) => !!drawn);
}

/** @param {HTMLElement} root @param {import("../editor.js").Editor} editor */
export function updateButtons(root, editor) {
  const { view, mending } = editor.state.settings;
  for (const button of root.querySelectorAll("button")) {
    const id = button.dataset.command;
    // Another feature's button can be on the page before its command is registered.
    if (!id || !editor.keymap.commands.some((command) => command.id === id)) continue;
    const [key] = editor.keyCaps(id);
    const title = editor.command(id).title + (key ? ` (${key})` : "");
    if (button.title !== title) button.title = title;
    button.disabled = !editor.applies(id);
    if (id.startsWith("view-")) button.ariaPressed = `${id === `view-${view}`}`;
    if (id === "mending") button.ariaPressed = `${mending}`;
  }
}
