/** What a command is. Buttons, keys, the palette and the list of keys all follow from these. */

import { isWord } from "../tree/sentence.js";
import { selected } from "../state.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */
/**
 * @typedef {object} Action
 * @property {string} id
 * @property {string} title
 * @property {(editor: Editor) => unknown} run
 * @property {string[]} [keys]
 * @property {(state: State) => boolean} [applies]
 * @property {boolean} [writes] Whether it is closed to people who may only view.
 * @property {boolean} [needsList] Whether it applies only when the editor was opened from a list.
 * @property {boolean} [repeats] Whether holding the key down runs it again.
 * @property {boolean} [whileTyping] Whether its key also works in the text view.
 */
/** @typedef {Action & {group: string}} Command */

/**
 * The `run` of a command that is a function from state to state.
 * @param {(state: State) => State} change
 */
export const changing = (change) => (/** @type {Editor} */ editor) => editor.update(change);

/** @param {State} state */
export const onWord = (state) => isWord(selected(state));
