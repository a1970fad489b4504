/** In the editor: a reviewer's two verdicts, and a word on who else has the sentence. */

import { register } from "../editor/extensions.js";
import { isDirty } from "../editor/state.js";
import { element, find } from "../js/dom.js";

/** @import {Editor} from "../editor/editor.js" */
/** @import {State} from "../editor/state.js" */
/** @typedef {State["record"] & {can_review: boolean, held_by: string[]}} TeamRecord */

const recordOf = (/** @type {State} */ state) => /** @type {TeamRecord} */ (state.record);

/** @param {State} state */
function awaitsReview(state) {
  const { can_review, own_copy, status, source } = recordOf(state);
  return can_review && !own_copy && status === "approved" && source === "person";
}

/**
 * The reviewer's own changes are saved first, so the verdict is on the tree that they see.
 * @param {Editor} editor
 * @param {boolean} accept
 */
async function review(editor, accept) {
  const { id, project } = editor.state.record;
  if (editor.session.isDoublePress()) return;
  if (isDirty(editor.state)) await editor.session.saveDraft();
  if (isDirty(editor.state) || editor.state.record.id !== id) return;
  const reviewed = await editor.session.change("review", { accept });
  if (!reviewed || editor.state.record.id !== id) return;
  if (!editor.list) return location.assign(`/projects/${project}/review/`);
  editor.session.open(reviewed);
  await editor.session.goOn(accept ? "Accepted" : "Sent back");
}

/** @param {State} state */
function remarkOn(state) {
  const { own_copy, held_by, author } = recordOf(state);
  if (own_copy)
    return "Double annotation: this is your own copy, and nobody sees it until all have finished.";
  if (awaitsReview(state)) return `Approved by ${author}, and not yet reviewed.`;
  return held_by.length ? `${held_by.join(" and ")} may be working on this sentence.` : "";
}

const remark = element("span", { class: "grow" });
const verdicts = element(
  "span",
  { class: "actions" },
  element("button", { type: "button", "data-command": "send-back" }, "Send back"),
  element("button", { type: "button", "data-command": "accept" }, "Accept and review the next"),
);
const bar = element("div", { class: "team-bar actions", hidden: true }, remark, verdicts);
find(document, "[data-part=notices]", HTMLElement).before(bar);

register({
  title: "Review",
  commands: [
    {
      id: "accept",
      title: "Accept, and review the next",
      keys: ["Shift+a"],
      applies: awaitsReview,
      run: (editor) => review(editor, true),
    },
    {
      id: "send-back",
      title: "Send back to whoever approved it",
      applies: awaitsReview,
      run: (editor) => review(editor, false),
    },
  ],
  onChange(state) {
    remark.textContent = remarkOn(state);
    verdicts.hidden = !awaitsReview(state);
    bar.hidden = !remark.textContent;
  },
});
