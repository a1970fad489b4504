/** The frame that the editor's dialogs share. */

import { element } from "../../js/dom.js";

/** @param {string} text @param {() => void} onclick @param {string} kind */
export const button = (text, onclick, kind = "") =>
  element("button", { type: "button", class: kind, onclick }, text);

/**
 * @param {import("../editor.js").Editor} editor
 * @param {string} title
 * @param {string} kind Its class.
 * @param {(close: () => void) => Node[]} content
 */
export function openModal(editor, title, kind, content) {
  const dialog = element("dialog", {
    class: `editor-dialog ${kind}`,
    "aria-label": title,
    tabindex: -1,
  });
  // The dialog's own close event comes later, and a quick typist's next key would be lost.
  const close = () => {
    dialog.close();
    dialog.remove();
    editor.page.focus();
  };
  dialog.addEventListener("cancel", close);
  dialog.append(
    element("header", {}, element("h2", {}, title), button("Close", close, "quiet")),
    ...content(close),
  );
  editor.page.root.append(dialog);
  dialog.showModal();
  return dialog;
}
