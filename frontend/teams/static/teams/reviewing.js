/** In the editor: a reviewer's two verdicts, and a word on who else has the sentence. */

import { askFor } from "../editor/dialogs/form.js";
import { register } from "../editor/extensions.js";
import { isDirty } from "../editor/state.js";
import { element, find } from "../js/dom.js";

/** @import {Editor} from "../editor/editor.js" */
/** @import {State} from "../editor/state.js" */
/**
 * @typedef {State["record"] & {can_review: boolean, can_accept: boolean,
 *   awaits_adjudication: boolean, sent_back_by: string | null, held_by: string[]}} TeamRecord
 */

const recordOf = (/** @type {State} */ state) => /** @type {TeamRecord} */ (state.record);

const awaitsReview = (/** @type {State} */ state) => recordOf(state).can_accept;

/**
 * The reviewer's own changes are saved first, so the verdict is on the tree that they see.
 * @param {Editor} editor
 * @param {boolean} accept
 */
async function review(editor, accept, reason = "") {
  const { id, project } = editor.state.record;
  if (editor.session.isDoublePress()) return;
  if (isDirty(editor.state)) await editor.session.saveDraft();
  if (isDirty(editor.state) || editor.state.record.id !== id) return;
  const reviewed = await editor.session.change("review", { accept, reason });
  if (!reviewed || editor.state.record.id !== id) return;
  if (!editor.list) return location.assign(`/projects/${project}/review/`);
  editor.session.open(reviewed);
  await editor.session.goOn(accept ? "Accepted" : "Sent back");
}

/** @param {Editor} editor */
function askWhy(editor) {
  const text =
    "The tree stops being gold, and returns to its annotator as a draft. They get your reason as a comment.";
  const fields = [{ label: "What should they change?", value: "" }];
  askFor(editor, { title: "Send back", text, fields, action: "Send back" }, ([reason]) =>
    review(editor, false, reason),
  );
}

/** @param {State} state */
function remarkOn(state) {
  const { own_copy, awaits_adjudication, sent_back_by, held_by, author, status } = recordOf(state);
  if (awaits_adjudication)
    return "Everyone has finished this sentence. Their trees can no longer change, and wait for adjudication.";
  if (own_copy)
    return "Double annotation: this is your own copy, and nobody sees it until all have finished.";
  if (sent_back_by) return `${sent_back_by} sent this back. Any reason is under Comments.`;
  if (awaitsReview(state))
    return status === "draft"
      ? "Your draft is on top of an approval that is not yet reviewed."
      : `Approved by ${author}, and not yet reviewed.`;
  return held_by.length ? `${held_by.join(" and ")} may be working on this sentence.` : "";
}

const remark = element("span", { class: "grow" });
const verdicts = element(
  "span",
  { class: "actions" },
  element("button", { type: "button", "data-command": "send-back" }, "Send back"),
  element("button", { type: "button", "data-command": "accept" }, "Accept and review the next"),
);
const adjudicate = element("a", { class: "button" }, "Adjudicate");
const bar = element(
  "div",
  { class: "team-bar actions", hidden: true },
  remark,
  verdicts,
  adjudicate,
);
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
      title: "Send back to its annotator",
      applies: awaitsReview,
      run: askWhy,
    },
  ],
  onChange(state) {
    remark.textContent = remarkOn(state);
    verdicts.hidden = !awaitsReview(state);
    const { id, awaits_adjudication, can_review } = recordOf(state);
    adjudicate.hidden = !(awaits_adjudication && can_review);
    adjudicate.href = `/sentences/${id}/adjudicate/`;
    bar.hidden = !remark.textContent;
  },
});
