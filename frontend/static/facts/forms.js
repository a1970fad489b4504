/**
 * Sends a form with `data-api="METHOD path"` to the REST API. `data-then` says where to go next,
 * with `{id}` for the answer's, or is `refresh`. A control with `data-submits` sends its form.
 */

import { messageOf, request, upload } from "../js/api.js";
import { element } from "../js/dom.js";
import { refresh } from "../js/live.js";

document.addEventListener("change", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.matches("[data-submits]")) control.form?.requestSubmit();
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.api || event.submitter?.getAttribute("formmethod") === "dialog") return;
  event.preventDefault();
  const [method, path] = form.dataset.api.split(" ");
  const hasFiles = form.querySelector("[type=file]") !== null;
  form.querySelector("[role=alert]")?.remove();
  form.ariaBusy = "true";
  try {
    const sent = hasFiles ? upload(path, new FormData(form), () => {}) : request(method, path, bodyOf(form));
    await goOn(form.dataset.then, await sent);
  } catch (error) {
    form.append(element("p", { class: "notice error", role: "alert" }, messageOf(error)));
  }
  form.ariaBusy = null;
});

/** @param {string | undefined} then @param {{id?: number} | null} answer */
async function goOn(then, answer) {
  if (then === "refresh") await refresh();
  else if (then) location.assign(then.replace("{id}", `${answer?.id}`));
  else location.reload();
}

/**
 * Checkboxes with values make a list, and one without is true or false. Within a `data-item`
 * element, the controls make one entry of the list that it names.
 * @param {Element} scope
 */
function bodyOf(scope) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const item of scope.querySelectorAll("[data-item]")) {
    (body[item.getAttribute("data-item") ?? ""] ??= []).push(bodyOf(item));
  }
  for (const found of scope.querySelectorAll("[name]")) {
    if (found.closest("[data-item], form") !== scope) continue;
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (found);
    if (type !== "checkbox") body[name] = type === "number" && !value ? null : value;
    else if (!found.hasAttribute("value")) body[name] = checked;
    else body[name] = [...(body[name] ?? []), ...(checked ? [value] : [])];
  }
  return body;
}
