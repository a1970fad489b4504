/** Takes dropped, chosen or pasted text, asks what it is for, and uploads it with progress. */

import { jobResult, messageOf, upload } from "../js/api.js";
import { find } from "../js/dom.js";
import { refresh } from "../js/live.js";
import { clearFailure, showFailure } from "../js/notices.js";

const DOCUMENT = /\.(txt|docx|pdf)$/i;
const ROLE_IN_NAME = /(?<![a-z])(train|dev|test)(?![a-z])/i;

const section = document.getElementById("upload");
if (section) listen(section);

/** @param {HTMLElement} section */
function listen(section) {
  const zone = find(section, ".dropzone", HTMLElement);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dragging");
    offer(section, [...(event.dataTransfer?.files ?? [])]);
  });

  const chooser = find(section, "input[type=file]", HTMLInputElement);
  chooser.addEventListener("change", () => {
    offer(section, [...(chooser.files ?? [])]);
    chooser.value = "";
  });

  const pasting = find(section, "#paste form", HTMLFormElement);
  pasting.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") !== "add") return;
    const text = find(pasting, "textarea", HTMLTextAreaElement).value;
    offer(section, [new File([text], "Pasted text.txt")]);
    pasting.reset();
  });
}

/**
 * Each treebank file becomes a corpus. Documents that arrive together share one.
 * @param {HTMLElement} section
 * @param {File[]} files
 */
function offer(section, files) {
  const documents = files.filter((file) => DOCUMENT.test(file.name));
  const groups = files.filter((file) => !documents.includes(file)).map((file) => [file]);
  if (documents.length) groups.push(documents);
  for (const group of groups)
    find(section, ".waiting-uploads", HTMLElement).append(formFor(section, group));
}

/**
 * @param {HTMLElement} section
 * @param {File[]} files
 */
function formFor(section, files) {
  const template = find(section, "template", HTMLTemplateElement);
  const form = find(document.importNode(template.content, true), "form", HTMLFormElement);
  const stem = files[0].name.replace(/\.\w+$/, "");
  const isDocument = DOCUMENT.test(files[0].name);
  const role = find(form, "[name=role]", HTMLSelectElement);
  find(form, "[name=name]", HTMLInputElement).value =
    files.length > 1 ? `${stem} and ${files.length - 1} more` : stem;
  role.value = (!isDocument && stem.match(ROLE_IN_NAME)?.[1].toLowerCase()) || "correct";

  const showReparse = () =>
    (find(form, ".reparse", HTMLElement).hidden = isDocument || role.value !== "correct");
  role.addEventListener("change", showReparse);
  showReparse();
  form.addEventListener("reset", () => form.remove());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, files, `projects/${section.dataset.project}/corpora/`);
  });
  return form;
}

/**
 * The form stays until the import is done, so that a refusal can be mended and sent again.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 * @param {string} path
 */
async function send(form, files, path) {
  const bar = find(form, "progress", HTMLProgressElement);
  const fields = new FormData(form);
  for (const file of files) fields.append("file", file);
  /** @param {boolean} busy */
  const setBusy = (busy) => {
    bar.hidden = !busy;
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  };
  setBusy(true);
  clearFailure(form);
  try {
    const { job } = await upload(path, fields, (share) => (bar.value = 0.2 * share));
    await jobResult(job, (share) => (bar.value = 0.2 + 0.8 * share));
    await refresh();
    form.remove();
  } catch (error) {
    showFailure(`Nothing was imported.\n${messageOf(error)}`, form);
    setBusy(false);
  }
}
