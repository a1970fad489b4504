/**
 * Forms and buttons with `data-call="METHOD path"` send their fields to the API. Then the page
 * loads again, or goes to `data-then`, in which `{id}` stands for the answer's id.
 */

import { messageOf, request } from "../js/api.js";

/** Calls wait their turn, so that a batch is never applied before a tick has been saved. */
let pending = Promise.resolve();

/** @param {string} call @param {unknown} body */
export function send(call, body) {
  const [method, path] = call.split(" ");
  const answer = pending.then(() => request(method, path, body));
  pending = answer.catch(() => {});
  return answer;
}

/** Puts the cursor where an error of the form `name:line:column:` points. @param {Element} form */
export function pointAtError(form) {
  const text = form.querySelector("[role=alert]")?.textContent ?? "";
  const [, line, column] = text.match(/^(?:pattern|rules):(\d+):(\d+):/)?.map(Number) ?? [];
  const field = form.querySelector("textarea");
  if (!field || !line) return;
  const lines = field.value.split("\n").slice(0, line);
  const start = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const offset = [...lines, start].join("\n").length;
  field.focus();
  field.setSelectionRange(offset, offset + 1);
}

/** @param {HTMLElement} source @param {HTMLButtonElement} button @param {object} fields */
async function call(source, button, fields) {
  button.disabled = true;
  try {
    const answer = await send(source.dataset.call ?? "", fields);
    if (source.dataset.then) location.assign(source.dataset.then.replace("{id}", answer?.id));
    else location.reload();
  } catch (error) {
    const notice = source.querySelector("[role=alert]");
    if (!notice) return alert(messageOf(error));
    notice.textContent = messageOf(error);
    notice.removeAttribute("hidden");
    pointAtError(source);
  } finally {
    button.disabled = false;
  }
}

export function listenForCalls() {
  // On the window, so that `data-confirm` has had its say.
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button[data-call]");
    if (!(button instanceof HTMLButtonElement) || event.defaultPrevented) return;
    call(button, button, button.name ? { [button.name]: button.value } : {});
  });
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
    if (!form.dataset.call || submitter.formMethod === "dialog") return;
    event.preventDefault();
    const filled = [...new FormData(form)].filter(([, value]) => value);
    call(form, submitter, Object.fromEntries(filled));
  });
}
