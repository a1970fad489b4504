/** The text of a cell under a word, made compact and broken into short lines. */

import { isMiscRow, valueIn } from "../rows.js";
import { nameOf, splitItems } from "../tree/cells.js";
import { BLANK } from "../tree/sentence.js";

/** @import {Row} from "../rows.js" */
/** @import {Token} from "../tree/sentence.js" */

const LINE_LENGTH = 13;
const LONGEST_TEXT = 40;

/** @param {string} text @param {number} limit */
export function shortened(text, limit = LONGEST_TEXT) {
  const characters = [...text];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : text;
}

/**
 * A feature by its value alone, where that says enough: `Case=Gen` is “Gen”, `Poss=Yes` is “Poss”,
 * `Number[psor]=Sing` is “psor:Sing”, and `VerbClass=2` stays whole.
 * @param {string} feature
 */
export function briefFeature(feature) {
  const name = nameOf(feature);
  const value = feature.slice(name.length + 1);
  const [, plainName, layer] = /^(.*?)(?:\[(.+)\])?$/s.exec(name) ?? [];
  if (!value || value === "No" || (/^\d/.test(value) && plainName !== "Person")) return feature;
  const brief = value === "Yes" ? plainName : value;
  return layer ? `${layer}:${brief}` : brief;
}

/** @param {string[]} pieces @param {string} gap @param {number} length */
function wrapped(pieces, gap, length) {
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    const longer = `${lines.at(-1)}${gap}${piece}`;
    if (lines.length && longer.length <= length) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/** @param {Token} token @param {Row} row */
export function linesOf(token, row) {
  const value = valueIn(token, row);
  if (value === BLANK) return ["–"];
  // Tags are set smaller than the word, so a long word has room for longer lines.
  const length = Math.max(LINE_LENGTH, 1.5 * Math.min(token.form.length, LONGEST_TEXT));
  let lines = [value];
  if (row === "feats") lines = wrapped(splitItems(value).map(briefFeature), " ", length);
  else if (row === "xpos" || isMiscRow(row))
    lines = wrapped(value.split(/(?<=[-:.+ ])/), "", length + 3);
  return lines.map((line) => shortened(line));
}
