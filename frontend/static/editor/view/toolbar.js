/** Where the sentence stands in its corpus, and the state of every button that runs a command. */

import { shape } from "../drawing/shapes.js";
import { mainAction } from "../lists/stepping.js";

const MAIN_TITLES = {
  approve: "Approve and next",
  accept: "Accept and next",
  "list-next": "Next in this sentence",
};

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

/**
 * Where the editor is in the list that it was opened from.
 * @param {import("../editor.js").Editor} editor
 */
export function drawListPlace({ list, state }) {
  if (!list) return [];
  /** @param {string} command @param {string} text */
  const button = (command, text) =>
    shape("button", { type: "button", class: "quiet", "data-command": command }, text);
  const isAway = list.item.id !== state.record.id;
  return [
    shape("span", {}, `${isAway ? "You left the list at " : ""}${list.place} in `),
    shape("a", { href: list.page }, list.listing.name),
    ...(isAway
      ? [button("list-next", "Go back to it")]
      : [button("list-previous", "Previous"), button("list-next", "Next")]),
  ];
}

/** @param {HTMLElement} root @param {import("../editor.js").Editor} editor */
export function updateButtons(root, editor) {
  const { view, mending } = editor.state.settings;
  for (const button of root.querySelectorAll("button")) {
    const id = button.dataset.command;
    // Another feature's button can be on the page before its command is registered.
    if (!id || !editor.keymap.commands.some((command) => command.id === id)) continue;
    const [key] = editor.keyCaps(id);
    const { detail } = button.dataset;
    const title =
      editor.command(id).title + (key ? ` (${key})` : "") + (detail ? `: ${detail}` : "");
    if (button.title !== title) button.title = title;
    button.disabled = !editor.applies(id);
    if (id.startsWith("view-")) button.ariaPressed = `${id === `view-${view}`}`;
    if (id === "approve" && button.textContent !== MAIN_TITLES[mainAction(editor)])
      button.textContent = MAIN_TITLES[mainAction(editor)];
    if (id === "mending") button.ariaPressed = `${mending}`;
  }
}
