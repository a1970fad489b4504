/**
 * An immutable sentence. Every cell stays text, so that an untouched line is written back as is.
 */

/**
 * Who chose a word's arc. The parser may move a `proposed` arc, and no other. A `given` one came
 * with the sentence; for an `attached` one the person chose the head, for a `decided` one both
 * head and relation.
 * @typedef {"proposed" | "given" | "attached" | "decided"} Standing
 */
/** @typedef {typeof COLUMNS[number]} Column */
/**
 * One line: a word (`3`), a multiword token (`3-4`) or an empty node (`3.1`). `staleDeps` marks a
 * word whose arc changed while it had enhanced arcs that did not follow.
 * The lists of tags are explained in parser/standing.js.
 * @typedef {Readonly<Record<Column, string> & {standing: Standing, staleDeps?: boolean} &
 *   Partial<Record<"proposedTags" | "checkedTags" | "typedTags",
 *   readonly import("../rows.js").TagColumn[]>>>} Token
 */
/**
 * For `graphFrom`, see saving/derived-arcs.js.
 * @typedef {Readonly<{comments: readonly string[], tokens: readonly Token[], graphFrom?: string}>}
 *   Sentence
 */

export const BLANK = "_";
export const ROOT = "0";
export const COLUMNS = /** @type {const} */ ([
  "id",
  "form",
  "lemma",
  "upos",
  "xpos",
  "feats",
  "head",
  "deprel",
  "deps",
  "misc",
]);
/** @type {Record<Column, string>} */
export const COLUMN_NAMES = {
  id: "ID",
  form: "Form",
  lemma: "Lemma",
  upos: "UPOS",
  xpos: "XPOS",
  feats: "Features",
  head: "Head",
  deprel: "Relation",
  deps: "DEPS",
  misc: "MISC",
};

/** An edit or a text that cannot be used. The message tells the person why. */
export class EditError extends Error {}

/** @param {Token} token */
export const isMultiword = (token) => token.id.includes("-");
/** @param {Token} token */
export const isEmptyNode = (token) => token.id.includes(".");
/** @param {Token} token */
export const isWord = (token) => !isMultiword(token) && !isEmptyNode(token);

/**
 * Remember a function's result for as long as its immutable argument lives.
 * @template {object} A
 * @template R
 * @param {(argument: A) => R} compute
 * @returns {(argument: A) => R}
 */
export function remembered(compute) {
  const results = new WeakMap();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}

export const wordsOf = remembered((/** @type {Sentence} */ { tokens }) => tokens.filter(isWord));

/** Words and empty nodes: everything that an arc can reach. */
export const nodesOf = remembered((/** @type {Sentence} */ { tokens }) =>
  tokens.filter((token) => !isMultiword(token)),
);

export const tokensById = remembered(
  (/** @type {Sentence} */ { tokens }) => new Map(tokens.map((token) => [token.id, token])),
);

/** @param {Sentence} sentence @param {string} id */
export function tokenAt(sentence, id) {
  const token = tokensById(sentence).get(id);
  if (!token) throw new EditError(`There is no word ${id}.`);
  return token;
}

/** @param {Partial<Token>} cells @returns {Token} */
export function newToken(cells) {
  const blanks = Object.fromEntries(COLUMNS.map((column) => [column, BLANK]));
  return /** @type {Token} */ ({ ...blanks, standing: "given", ...cells });
}

/**
 * @param {Sentence} sentence
 * @param {string} id
 * @param {Partial<Token>} cells
 * @returns {Sentence}
 */
export function withCells(sentence, id, cells) {
  const tokens = sentence.tokens.map((token) => (token.id === id ? { ...token, ...cells } : token));
  return { ...sentence, tokens };
}

/** @param {Sentence} sentence @param {(word: Token) => Token} change @returns {Sentence} */
export function mapWords(sentence, change) {
  const tokens = sentence.tokens.map((token) => (isWord(token) ? change(token) : token));
  return { ...sentence, tokens };
}

/**
 * The numbers of the first and last word that a word or multiword token covers.
 * @param {Token} token
 */
export function spanOf(token) {
  const [first, last = first] = token.id.split("-").map(Number);
  return { first, last };
}

/**
 * The multiword token that covers a word, if any.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function multiwordOver(sentence, id) {
  if (!/^\d+$/.test(id)) return undefined;
  return sentence.tokens.find(
    (token) => isMultiword(token) && spanOf(token).first <= +id && +id <= spanOf(token).last,
  );
}
