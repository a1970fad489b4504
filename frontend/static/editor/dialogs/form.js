/** A dialog with text fields, or a confirmation. An error shows in it, and keeps what was typed. */

import { messageOf } from "../../js/api.js";
import { element } from "../../js/dom.js";
import { requireSameSentence } from "../state.js";
import { button, openModal } from "./modal.js";

/** @typedef {{label: string, value: string, rows?: number}} Field */

/** @param {Field} field */
function inputFor({ value, rows }) {
  const attributes = { autocomplete: "off", spellcheck: "false", dir: "auto" };
  const input = rows
    ? element("textarea", { ...attributes, dir: "ltr", rows: `${rows}` })
    : element("input", attributes);
  return Object.assign(input, { value });
}

/**
 * @param {import("../editor.js").Editor} editor
 * @param {{title: string, text?: string, fields: Field[], action?: string}} question
 * @param {(values: string[]) => unknown} onAnswer
 */
export function askFor(editor, { title, text = "", fields, action = "Apply" }, onAnswer) {
  const asked = editor.state;
  const inputs = fields.map(inputFor);
  const refusal = element("p", { class: "refusal", role: "alert" });
  const submit = element("button", { class: "primary" }, action);
  openModal(editor, title, "asking", (close) => {
    const labels = fields.map(({ label }, index) => element("label", {}, label, inputs[index]));
    const footer = element("footer", {}, button("Cancel", close), submit);
    const form = element("form", {}, element("p", {}, text), ...labels, refusal, footer);
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit.click();
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        requireSameSentence(asked, editor.state);
        await onAnswer(inputs.map((input) => input.value));
        close();
      } catch (error) {
        refusal.textContent = messageOf(error);
        submit.disabled = false;
      }
    });
    return [form];
  });
  (inputs[0] ?? submit).focus();
}
