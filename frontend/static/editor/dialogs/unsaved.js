/** Lists the work that this browser holds for other sentences, and that the server lacks. */

import { element } from "../../js/dom.js";
import { download } from "../exporting.js";
import { addressOf } from "../records.js";
import { writeSentence } from "../tree/conllu.js";
import { button, openModal } from "./modal.js";

/** @import {Editor} from "../editor.js" */

/** @param {Editor} editor */
export function showUnsaved(editor) {
  const others = editor.session.work.all().filter(({ id }) => id !== editor.state.record.id);
  const text = others.length
    ? "These changes are kept in this browser only. Open a sentence to save them."
    : "Everything in other sentences is saved.";
  const rows = others.map((work) => rowFor(editor, work));
  openModal(editor, "Unsaved work", "unsaved", () => [
    element("p", {}, text),
    element("ul", {}, ...rows),
  ]);
}

/** @param {Editor} editor @param {import("../saving/work-store.js").StoredWork} work */
function rowFor(editor, { key, id, name, sentence, unreadable }) {
  const { work, outbox } = editor.session;
  const keep = () =>
    download(new Blob([unreadable ?? writeSentence(sentence)]), `unsaved-${id}.conllu`);
  const discard = () => {
    if (!confirm(`Discard your unsaved changes to “${name}”? This cannot be undone.`)) return;
    work.store.remove(key);
    outbox.store.remove(id);
    row.remove();
    editor.redraw();
  };
  const link = element("a", { href: addressOf(id) }, name);
  const row = element(
    "li",
    {},
    link,
    button("Download", keep, "quiet"),
    button("Discard", discard, "danger"),
  );
  return row;
}
