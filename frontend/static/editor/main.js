/** Starts the editor on its page. */

import { ApiError, request } from "../js/api.js";
import { Editor } from "./editor.js";
import { announceEditor } from "./extensions.js";
import { linkedWord, listInAddress, startingAt } from "./lists/stepping.js";
import { watchProject } from "./saving/watching.js";
import { listenToKeyboard } from "./view/keyboard.js";
import { listenToPointer } from "./view/pointer.js";
import { part } from "./view/parts.js";

/** @param {Editor} editor */
function listenToBrowser(editor) {
  const { session } = editor;
  addEventListener("popstate", () => {
    const id = /\/sentences\/(\d+)\//.exec(location.pathname)?.[1];
    if (id) editor.attempt(() => session.visit(Number(id)));
  });
  addEventListener("online", () => session.flush());
  addEventListener("beforeunload", (event) => {
    if (session.isRiskyToClose()) event.preventDefault();
  });
  for (const activity of ["keydown", "pointerdown", "pointermove", "wheel"]) {
    addEventListener(activity, () => session.stopwatch.touch(), { capture: true, passive: true });
  }
}

/** @param {HTMLElement} root */
async function start(root) {
  const [id, word] = [Number(root.dataset.sentence), linkedWord()];
  const [record, list] = await Promise.all([
    request("GET", `sentences/${id}/`),
    listInAddress(request, id),
  ]);
  const item = list?.arriveAt(id, word);
  const editor = new Editor(root, record, request, list);
  listenToKeyboard(editor);
  listenToPointer(editor);
  listenToBrowser(editor);
  editor.session.open(record);
  editor.update((state) => startingAt(state, word ?? item?.word));
  editor.consultServer();
  editor.page.focus();
  root.removeAttribute("aria-busy");
  announceEditor(editor);
  watchProject(editor);
}

start(part("editor")).catch((error) => {
  part("note").textContent =
    `The sentence could not be opened. ${error.message} Reload the page to try again.`;
  if (!(error instanceof ApiError)) reportError(error);
});
