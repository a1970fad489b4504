/** The editor's panel for threads and flags, on the sentence or on the selected word's arc. */

import { register } from "../editor/extensions.js";
import { selected } from "../editor/state.js";
import { request, requestOnce } from "../js/api.js";
import { element } from "../js/dom.js";

/**
 * @typedef {{id: number, author: string, text: string, can_delete: boolean}} Comment
 * @typedef {{id: number, word: string, form: string, is_flag: boolean, resolved: boolean,
 *   comments: Comment[]}} Thread
 */

const TITLE = "Comments";
const list = element("div");
const text = element("textarea", {
  rows: 3,
  dir: "auto",
  required: true,
  "aria-label": "New comment",
});
const onArc = element("input", { type: "checkbox" });
const arcName = element("span");
const isFlag = element("input", { type: "checkbox" });
const form = element(
  "form",
  { class: "field", onsubmit: submitting(start) },
  text,
  element("label", { class: "choice" }, onArc, arcName),
  element("label", { class: "choice" }, isFlag, "Flag it for a reviewer"),
  element("button", {}, "Comment"),
  element("span", { class: "help" }, "Write @name to ask someone."),
);
const panel = element("div", {}, list, form);
/** @type {Map<number, HTMLInputElement>} By thread, so that unsent replies outlive a redrawn list. */
const answers = new Map();
/** @type {Map<number, string>} By sentence, so that an unsent comment stays with its own. */
const unsent = new Map();
let isSending = false;
let shownFor = 0;
let latest = 0;

const editor = await register({
  title: TITLE,
  panel,
  commands: [
    { id: "comment", title: "Write a comment", keys: ["Shift+c"], writes: true, run: focus },
  ],
  onChange(state, editor) {
    arcName.textContent = `About the arc of “${selected(state).form}”`;
    form.hidden = !state.record.can_edit;
    if (state.record.id === shownFor) return;
    unsent.set(shownFor, text.value);
    shownFor = state.record.id;
    text.value = unsent.get(shownFor) ?? "";
    load(shownFor).catch(() => editor.redraw());
  },
});

if (new URLSearchParams(location.search).get("panel") === "comments") show();

function show() {
  if (panel.closest("[hidden]")) editor.run(`panel-${TITLE}`);
}

function focus() {
  show();
  text.focus();
}

/** @param {() => Promise<unknown>} send */
function submitting(send) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    editor.attempt(async () => {
      await send().finally(() => (isSending = false));
      await load(shownFor);
    });
  };
}

async function start() {
  const { id, form: word } = selected(editor.state);
  const subject = onArc.checked ? { word: id, form: word.slice(0, 200) } : {};
  const sentence = shownFor;
  await requestOnce("POST", `sentences/${sentence}/threads/`, {
    text: text.value,
    is_flag: isFlag.checked,
    ...subject,
  });
  unsent.delete(sentence);
  if (sentence === shownFor) form.reset();
}

/** @param {number} sentence */
async function load(sentence) {
  const turn = ++latest;
  list.replaceChildren();
  /** @type {{results: Thread[]}} */
  const { results } = await request("GET", `sentences/${sentence}/threads/`);
  if (turn !== latest) return;
  list.replaceChildren(...results.map(threadView));
  const open = results.filter(({ resolved }) => !resolved).length;
  const button = document.querySelector(`[data-command="panel-${TITLE}"]`);
  if (button) button.textContent = open ? `${TITLE} (${open})` : TITLE;
}

/** @param {Thread} thread */
function threadView({ id, word, form, is_flag, resolved, comments }) {
  const answer = answers.get(id) ?? replyBox();
  answers.set(id, answer);
  const reply = submitting(async () => {
    await requestOnce("POST", `threads/${id}/`, { text: answer.value });
    answer.value = "";
  });
  const toggle = submitting(() => request("PATCH", `threads/${id}/`, { resolved: !resolved }));
  const subject = word ? `“${form}” (${word})` : "The sentence";
  return element(
    "details",
    { class: "thread", open: !resolved },
    element("summary", {}, `${is_flag ? "⚑ " : ""}${subject}${resolved ? ", resolved" : ""}`),
    ...comments.map(commentView),
    editor.state.record.can_edit &&
      element(
        "form",
        {
          class: "actions",
          onsubmit: reply,
        },
        answer,
        element(
          "button",
          { type: "button", class: "quiet", onclick: toggle },
          resolved ? "Reopen" : "Resolve",
        ),
      ),
  );
}

/** @param {Comment} comment */
function commentView({ id, author, text, can_delete }) {
  const remove = submitting(async () => {
    if (confirm("Delete this comment?")) await request("DELETE", `comments/${id}/`);
  });
  return element(
    "p",
    {},
    element("strong", {}, author),
    " ",
    element("bdi", {}, text),
    can_delete && element("button", { type: "button", class: "quiet", onclick: remove }, "Delete"),
  );
}

function replyBox() {
  const labels = { placeholder: "Reply", "aria-label": "Reply" };
  return element("input", { class: "grow", dir: "auto", required: true, ...labels });
}
