/** The rows of cells under the words: the project's annotated columns, and chosen MISC keys. */

import { cleanCell, joinItems, nameOf, splitItems } from "./tree/cells.js";
import { BLANK, COLUMN_NAMES, EditError, nodesOf, remembered } from "./tree/sentence.js";

/** @import {State} from "./state.js" */
/** @import {Token} from "./tree/sentence.js" */
/** @typedef {typeof TAG_COLUMNS[number]} TagColumn */
/** @typedef {TagColumn | `misc:${string}`} Row A column, or a MISC key as in `misc:Gloss`. */

export const TAG_COLUMNS = /** @type {const} */ (["upos", "lemma", "xpos", "feats"]);

/** @param {string} key @returns {Row} */
export const miscRow = (key) => `misc:${key}`;

/** @param {string} row @returns {row is `misc:${string}`} */
export const isMiscRow = (row) => row.startsWith("misc:");

/** @param {Row} row */
export const rowName = (row) => (isMiscRow(row) ? row.slice("misc:".length) : COLUMN_NAMES[row]);

/** @param {State} state */
export const annotatedColumns = ({ record }) =>
  TAG_COLUMNS.filter((column) => record.annotated_columns.includes(column));

/**
 * The MISC keys that the project shows to everyone.
 * @param {State} state
 */
export const projectKeys = ({ record }) => record.misc_rows.split(/[\s,]+/).filter(Boolean);

/**
 * The MISC keys that this person has added, in this project.
 * @param {State} state
 */
export const ownKeys = ({ record, settings }) => settings.miscKeys[record.project] ?? [];

/** The rows on screen. A column that is empty throughout the sentence is left out, except UPOS. */
export const rowsOf = remembered((/** @type {State} */ state) => {
  const nodes = nodesOf(state.sentence);
  const columns = annotatedColumns(state).filter(
    (column) => column === "upos" || nodes.some((node) => node[column] !== BLANK),
  );
  const keys = new Set([...projectKeys(state), ...ownKeys(state)]);
  return /** @type {Row[]} */ ([...columns, ...[...keys].map(miscRow)]);
});

/** @param {Token} token @param {Row} row */
export function valueIn(token, row) {
  if (!isMiscRow(row)) return token[row];
  const item = splitItems(token.misc).find((each) => nameOf(each) === rowName(row));
  return item === undefined ? BLANK : item.slice(rowName(row).length + 1) || BLANK;
}

/**
 * A MISC cell with one key set, or removed if the text is empty. Other entries keep their places.
 * @param {string} misc
 * @param {string} key
 * @param {string} text
 */
export function withMiscValue(misc, key, text) {
  const value = cleanCell(text);
  if (value.includes("|"))
    throw new EditError("A MISC value cannot hold |, which separates entries.");
  const items = splitItems(misc);
  const entry = value === BLANK ? [] : [`${key}=${value}`];
  const present = items.findIndex((item) => nameOf(item) === key);
  if (present >= 0) return joinItems(items.toSpliced(present, 1, ...entry));
  const later = items.findIndex((item) => nameOf(item).toLowerCase() > key.toLowerCase());
  return joinItems(items.toSpliced(later < 0 ? items.length : later, 0, ...entry));
}

/** @param {State} state @param {string[]} keys @returns {State} */
export function withOwnKeys(state, keys) {
  const miscKeys = { ...state.settings.miscKeys, [state.record.project]: [...new Set(keys)] };
  return { ...state, settings: { ...state.settings, miscKeys } };
}
