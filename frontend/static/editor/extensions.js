/** How other features add commands and side panels to the editor's page. */

/** @import {Action} from "./commands/command.js" */
/** @import {Editor} from "./editor.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {object} Extension
 * @property {string} title Of its commands in the list of keys, and of its panel.
 * @property {Action[]} [commands]
 * @property {HTMLElement} [panel] Shown beside the tree, when its button in the toolbar is pressed.
 * @property {(state: State) => Record<string, string>} [marks] A class for some words, by ID, which
 *   every view adds to them.
 * @property {(state: State, editor: Editor) => void} [onChange] Called at the start, and whenever
 *   the record, the tree or the selection changes.
 */

/** @type {(editor: Editor) => void} */
export let announceEditor;
/** @type {Promise<Editor>} */
const started = new Promise((resolve) => (announceEditor = resolve));

/** @param {Extension} extension @returns {Promise<Editor>} */
export async function register(extension) {
  const editor = await started;
  editor.extend(extension);
  return editor;
}
