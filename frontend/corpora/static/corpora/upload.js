/** Takes dropped, chosen or pasted text, asks what it is for, and uploads it with progress. */

import { ApiError, jobResult, messageOf, upload } from "../js/api.js";
import { find } from "../js/dom.js";
import { refresh } from "../js/live.js";
import { clearFailure, showFailure } from "../js/notices.js";
import { DOCUMENT, drawPreview, previewOf } from "./file-preview.js";

const MOST_CHECKED = 20;
const RETRY_MS = 1000;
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
 * Each treebank becomes a corpus. Documents that arrive together share one.
 * @param {HTMLElement} section
 * @param {File[]} files
 */
async function offer(section, files) {
  /** @type {File[]} */
  const documents = [];
  /** @type {File[][]} */
  const groups = [];
  for (const file of files) {
    if (await isRawText(section, file, files.length)) documents.push(file);
    else groups.push([file]);
  }
  if (documents.length) groups.push(documents);
  for (const group of groups)
    find(section, ".waiting-uploads", HTMLElement).append(formFor(section, group));
}

/**
 * People save treebanks as .txt too. Among very many files, only a name like `train.txt` is checked.
 * @param {HTMLElement} section
 * @param {File} file
 * @param {number} count of the files that came with it
 */
async function isRawText(section, file, count) {
  if (!/\.txt$/i.test(file.name)) return DOCUMENT.test(file.name);
  if (count === 1 || (count > MOST_CHECKED && !ROLE_IN_NAME.test(file.name))) return true;
  const { format } = await previewOf(section.dataset.preview ?? "", file);
  return format === "text" || format === "";
}

/**
 * @param {HTMLElement} section
 * @param {File[]} files
 */
function formFor(section, files) {
  const template = find(section, "template", HTMLTemplateElement);
  const form = find(document.importNode(template.content, true), "form", HTMLFormElement);
  const stem = files[0].name.replace(/\.\w+$/, "");
  const role = find(form, "[name=role]", HTMLSelectElement);
  const format = find(form, "[name=format]", HTMLSelectElement);
  const encoding = find(form, "[name=encoding]", HTMLInputElement);
  find(form, "[name=name]", HTMLInputElement).value =
    files.length > 1 ? `${stem} and ${files.length - 1} more` : stem;

  let isRoleChosen = false;
  const fitToFormat = () => {
    const isRaw = format.value
      ? "raw" in format.selectedOptions[0].dataset
      : /\.(txt|docx|pdf)$/i.test(files[0].name);
    if (!isRoleChosen)
      role.value = (!isRaw && stem.match(ROLE_IN_NAME)?.[1].toLowerCase()) || "correct";
    find(form, ".reparse", HTMLElement).hidden = isRaw || role.value !== "correct";
  };
  let asked = 0;
  const showPreview = async () => {
    const turn = ++asked;
    const choices = { format: chosenFormat(form), encoding: encoding.value.trim() };
    const preview = await previewOf(section.dataset.preview ?? "", files[0], choices);
    if (turn !== asked) return;
    if (!choices.format) format.value = preview.format;
    drawPreview(find(form, ".first-sentence", HTMLElement), preview, files[0].name);
    fitToFormat();
  };

  role.addEventListener("change", () => {
    isRoleChosen = true;
    fitToFormat();
  });
  format.addEventListener("change", () => {
    form.dataset.format = format.value;
    showPreview();
  });
  encoding.addEventListener("change", showPreview);
  form.addEventListener("reset", () => form.remove());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, files, `projects/${section.dataset.project}/corpora/`);
  });
  fitToFormat();
  showPreview();
  return form;
}

/**
 * Empty unless the person chose one: the server then looks at each whole file for itself.
 * @param {HTMLFormElement} form
 */
function chosenFormat(form) {
  return form.dataset.format ?? "";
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
  fields.set("format", chosenFormat(form));
  for (const file of files) fields.append("file", file);
  /** @param {boolean} busy */
  const setBusy = (busy) => {
    bar.hidden = !busy;
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  };
  setBusy(true);
  clearFailure(form);
  let job = null;
  try {
    ({ job } = await upload(path, fields, (share) => (bar.value = 0.2 * share)));
    await importEnd(job, (share) => (bar.value = 0.2 + 0.8 * share));
  } catch (error) {
    const isUnderWay = job !== null && error instanceof ApiError;
    let outcome = isPassing(error) ? "The upload may not have arrived." : "Nothing was imported.";
    if (isUnderWay) outcome = "The import goes on, but this page cannot follow it. Reload it.";
    showFailure(`${outcome}\n${messageOf(error)}`, form);
    if (!isUnderWay) setBusy(false);
    return;
  }
  await refresh().finally(() => form.remove());
}

/**
 * Waits for the job, also through a lost connection or a restart of the server.
 * @param {number} job
 * @param {(share: number) => void} onProgress
 */
async function importEnd(job, onProgress) {
  for (;;) {
    try {
      return await jobResult(job, onProgress);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {unknown} error */
function isPassing(error) {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}
