/**
 * Sends a form, a button or a checkbox that has `data-api="METHOD path"` to the REST API.
 *
 * - The body has the controls' values, and any more that `data-fields` gives as JSON.
 * - Then the page loads again, unless `data-then` is `refresh`, or an address in which `{id}`
 *   stands for the answer's.
 * - A source that is refused gets the event `refused`.
 *
 * In any form, a control with `data-submits` submits it when it changes.
 */

import { messageOf, requestOnce, upload } from "./api.js";
import { refresh } from "./live.js";
import { clearFailure, showFailure } from "./notices.js";
import { afterSending, closesDialog, send } from "./sending.js";

/**
 * What each source is sending, so that a double click sends it once.
 * @type {Map<HTMLElement, string>}
 */
const underWay = new Map();

export function listenToForms() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.dataset.api || closesDialog(event)) return;
    event.preventDefault();
    submit(form, fieldsWithin(form));
  });
  document.addEventListener("click", ({ target, defaultPrevented }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button || !button.dataset.api || defaultPrevented) return;
    submit(button, button.name ? { [button.name]: button.value } : {});
  });
  document.addEventListener("change", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.matches("[data-submits]")) control.form?.requestSubmit();
    else if (control.matches("input[data-api]")) submitTick(control);
  });
  // The browser can bring a page back just as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const source of underWay.keys()) setUnderWay(source, null);
  });
}

/** `defaultChecked` is what the server last took. @param {HTMLInputElement} box */
async function submitTick(box) {
  const { name, checked } = box;
  if (await submit(box, { [name]: checked })) box.defaultChecked = checked;
  else box.checked = box.defaultChecked;
}

/**
 * @param {HTMLElement} source
 * @param {Record<string, unknown>} values
 * @returns {Promise<boolean>} False if it failed.
 */
async function submit(source, values) {
  const { api = "", fields = "{}", then } = source.dataset;
  const body = { ...JSON.parse(fields), ...values };
  const summary = `${api} ${JSON.stringify(body)}`;
  if (underWay.get(source) === summary) return true;
  setUnderWay(source, summary);
  clearFailure(source);

  const call = callFor(source, api, body);
  /** @type {{id?: number} | null} */
  let answer = null;
  let isLeaving = false;
  const sent = send(async () => (answer = await call()));
  if (then !== "refresh") {
    afterSending(() => {
      isLeaving = true;
      if (then) location.assign(then.replace("{id}", `${answer?.id}`));
      else location.reload();
    });
  }
  try {
    await sent;
    if (then === "refresh") refresh();
    return true;
  } catch (error) {
    showFailure(messageOf(error), source);
    source.dispatchEvent(new Event("refused", { bubbles: true }));
    return false;
  } finally {
    if (!isLeaving && underWay.get(source) === summary) setUnderWay(source, null);
  }
}

/** @param {HTMLElement} source @param {string | null} summary */
function setUnderWay(source, summary) {
  if (summary) underWay.set(source, summary);
  else underWay.delete(source);
  source.ariaBusy = summary && "true";
}

/** @param {HTMLElement} source @param {string} api @param {object} body */
function callFor(source, api, body) {
  const [method, path] = api.split(" ");
  if (source instanceof HTMLFormElement && source.querySelector("[type=file]")) {
    const parts = new FormData(source);
    return () => upload(path, parts, () => {});
  }
  return () => requestOnce(method, path, body);
}

/**
 * Checkboxes with values make a list, and one without is true or false. A menu with no choice is
 * left out. Within a `data-item` element, the controls make one entry of the list that it names.
 * @param {Element} scope
 */
function fieldsWithin(scope) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const item of scope.querySelectorAll("[data-item]")) {
    (body[item.getAttribute("data-item") ?? ""] ??= []).push(fieldsWithin(item));
  }
  for (const control of scope.querySelectorAll("[name]")) {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (control);
    if (control.closest("[data-item], form") !== scope) continue;
    if (type === "select-one" && !value) continue;
    if (type !== "checkbox") body[name] = type === "number" && !value ? null : value;
    else if (!control.hasAttribute("value")) body[name] = checked;
    else body[name] = [...(body[name] ?? []), ...(checked ? [value] : [])];
  }
  return body;
}
