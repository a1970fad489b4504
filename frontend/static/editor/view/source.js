/** The sentence as CoNLL-U text that can be typed in. */

import { isComposing } from "../keymap.js";
import { isReadOnly } from "../state.js";
import { writeSentence } from "../tree/conllu.js";
import { typeText } from "../typing.js";
import { part } from "./parts.js";

export class Source {
  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    const area = (this.area = /** @type {HTMLTextAreaElement} */ (part("source")));
    area.addEventListener("input", () => editor.edit((state) => typeText(state, area.value)));
    area.addEventListener("blur", () =>
      editor.update((state) =>
        state.typing && !state.typing.error ? { ...state, typing: null } : state,
      ),
    );
    area.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !isComposing(event)) this.leave();
    });
  }

  /** Give the keys back to the editor. Tab then returns to the text. */
  leave() {
    this.area.blur();
  }

  /** @param {import("../state.js").State} state */
  draw(state) {
    const { typing, sentence } = state;
    const { area } = this;
    const text = typing?.text ?? writeSentence(sentence);
    area.readOnly = isReadOnly(state);
    area.setAttribute("aria-invalid", `${Boolean(typing?.error)}`);
    if (area.value === text) return;
    const caret = area.selectionStart;
    area.value = text;
    area.setSelectionRange(caret, caret);
  }
}
