/** Asks the server how it would read a file, and draws the first sentence. */

import { upload } from "../js/api.js";
import { element } from "../js/dom.js";

/**
 * @typedef {{ format: string, problem: string, words: Record<string, string>[] }} Preview
 */

export const DOCUMENT = /\.(docx|pdf)$/i;
const TEXT_BYTES = 200_000;
const DOCUMENT_BYTES = 3_000_000;

/**
 * @param {string} address
 * @param {File} file
 * @param {Record<string, string>} [choices] its format and encoding
 * @returns {Promise<Preview>} with nothing in it, if the server cannot be reached
 */
export async function previewOf(address, file, choices = {}) {
  const isDocument = DOCUMENT.test(file.name);
  const nothing = { format: choices.format || (isDocument ? "text" : ""), problem: "", words: [] };
  if (isDocument && file.size > DOCUMENT_BYTES) return nothing;
  const fields = new FormData();
  fields.append("file", isDocument ? file : file.slice(0, TEXT_BYTES), file.name);
  for (const [name, value] of Object.entries(choices)) fields.append(name, value);
  return upload(address, fields, () => {}).catch(() => nothing);
}

/**
 * @param {HTMLElement} place
 * @param {Preview} preview
 * @param {string} fileName
 */
export function drawPreview(place, { problem, words }, fileName) {
  if (problem) place.replaceChildren(element("pre", { class: "notice" }, problem));
  else if (!words.length) place.replaceChildren();
  else
    place.replaceChildren(
      element("span", { class: "help" }, `The first sentence of ${fileName}, word by word:`),
      element("ol", { dir: "auto" }, ...words.map(wordItem)),
    );
}

/** @param {Record<string, string>} word */
function wordItem({ FORM, UPOS, XPOS, HEAD, DEPREL }) {
  const tag = [UPOS, XPOS].find((cell) => cell !== "_");
  return element(
    "li",
    {},
    FORM,
    tag && element("small", {}, tag),
    DEPREL !== "_" &&
      element("small", { dir: "ltr" }, HEAD === "0" ? DEPREL : `${DEPREL} of ${HEAD}`),
  );
}
