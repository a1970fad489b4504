/** The cells that hold lists: FEATS, DEPS and MISC. */

import { BLANK } from "./sentence.js";

/** @import {Token} from "./sentence.js" */

/**
 * What was typed, made fit for one cell of one line.
 * @param {string} text
 */
export const cleanCell = (text) =>
  text.replace(/[\t\r\n\0]+/g, " ").replace(/^ +| +$/g, "") || BLANK;

/** @param {string} cell */
export const splitItems = (cell) => (cell === BLANK ? [] : cell.split("|"));

/** @param {readonly string[]} items */
export const joinItems = (items) => items.join("|") || BLANK;

/**
 * The part of `Name=Value` before the equals sign.
 * @param {string} item
 */
export const nameOf = (item) => item.split("=")[0];

/** @param {Token} token @param {string} name */
export const miscValue = (token, name) =>
  splitItems(token.misc)
    .find((item) => nameOf(item) === name)
    ?.slice(name.length + 1) ?? "";

/**
 * Set a MISC entry in its place, or in alphabetical order if it is new. An empty value removes it.
 * @param {Token} token
 * @param {string} name
 * @param {string} value
 * @returns {Token}
 */
export function withMisc(token, name, value) {
  if (miscValue(token, name) === value) return token;
  const items = splitItems(token.misc);
  const own = items.findIndex((item) => nameOf(item) === name);
  const place = own < 0 ? items.findIndex((item) => item > name) : own;
  const entry = value ? [`${name}=${value}`] : [];
  const misc = items.toSpliced(place < 0 ? items.length : place, own < 0 ? 0 : 1, ...entry);
  return { ...token, misc: joinItems(misc) };
}

/** @param {string} a @param {string} b */
export function ignoringCase(a, b) {
  const [first, second] = [a.toLowerCase(), b.toLowerCase()];
  return Number(first > second) - Number(first < second);
}

/**
 * Features in UD's order. Features without names, as in CoNLL-X, are told apart by position, so
 * they keep theirs.
 * @param {string} cell
 */
export function orderedFeatures(cell) {
  const items = splitItems(cell)
    .map((item) => item.trim())
    .filter(Boolean);
  if (!items.every((item) => item.includes("="))) return joinItems(items);
  const withOrderedValues = items.map((item) => {
    const values = item.slice(item.indexOf("=") + 1).split(",");
    return `${nameOf(item)}=${values.sort(ignoringCase).join(",")}`;
  });
  return joinItems([...new Set(withOrderedValues)].sort(ignoringCase));
}

/**
 * Add `Name=Value` in place of that name's other values, or remove it if it is there.
 * @param {string} cell
 * @param {string} feature
 */
export function toggleFeature(cell, feature) {
  const items = splitItems(cell);
  if (items.includes(feature)) return joinItems(items.filter((item) => item !== feature));
  const others = items.filter((item) => nameOf(item) !== nameOf(feature));
  return orderedFeatures(joinItems([...others, feature]));
}
