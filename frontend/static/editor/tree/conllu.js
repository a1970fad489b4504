/** Reads and writes one sentence as CoNLL-U. */

import { cleanCell } from "./cells.js";
import {
  COLUMNS,
  EditError,
  isEmptyNode,
  isMultiword,
  isWord,
  newToken,
  remembered,
  spanOf,
} from "./sentence.js";

/** @import {Sentence, Token} from "./sentence.js" */

const ID = /^([1-9]\d{0,5}(-[1-9]\d{0,5})?|(0|[1-9]\d{0,5})\.[1-9]\d{0,5})$/;
const HEAD = /^(_|0|[1-9]\d{0,5})$/;

/** @param {Token} token */
const writeLine = (token) => COLUMNS.map((column) => token[column]).join("\t");

export const writeSentence = remembered((/** @type {Sentence} */ { comments, tokens }) =>
  [...comments, ...tokens.map(writeLine), "\n"].join("\n"),
);

/** @param {string} text @returns {Sentence} */
export function readSentence(text) {
  const comments = [];
  /** @type {Map<Token, number>} */
  const lineNumbers = new Map();
  for (const [index, line] of text
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .entries()) {
    if (!line.trim()) continue;
    if (!line.startsWith("#")) lineNumbers.set(readToken(line, index + 1), index + 1);
    else if (lineNumbers.size) throw fault(index + 1, "comments must stand above the words");
    else comments.push(line);
  }
  checkNumbering(lineNumbers);
  return { comments, tokens: [...lineNumbers.keys()] };
}

/** @param {number} line @param {string} cause */
const fault = (line, cause) => new EditError(`Line ${line}: ${cause}.`);

/** @param {string} line @param {number} number */
function readToken(line, number) {
  const tabbed = line.split("\t");
  const cells = tabbed.length === COLUMNS.length ? tabbed : line.trim().split(/\s+/);
  if (cells.length !== COLUMNS.length) {
    throw fault(number, `expected 10 columns separated by tabs, found ${tabbed.length}`);
  }
  const token = newToken(Object.fromEntries(COLUMNS.map((name, i) => [name, cleanCell(cells[i])])));
  if (!ID.test(token.id)) throw fault(number, "the ID must look like 2, 2-3 or 2.1");
  if (!HEAD.test(token.head)) throw fault(number, "the head must be a word's ID, 0 or _");
  return token;
}

/** @param {Map<Token, number>} lineNumbers */
function checkNumbering(lineNumbers) {
  const wordCount = [...lineNumbers.keys()].filter(isWord).length;
  if (!wordCount) throw new EditError("The sentence has no words.");
  let [word, emptyNode, covered] = [0, 0, 0];
  for (const [token, line] of lineNumbers) {
    if (isMultiword(token)) {
      const { first, last } = spanOf(token);
      if (first !== word + 1 || first <= covered || last <= first || last > wordCount) {
        throw fault(line, `the range ${token.id} must cover the words just after it`);
      }
      covered = last;
      continue;
    }
    [word, emptyNode] = isEmptyNode(token) ? [word, emptyNode + 1] : [word + 1, 0];
    const expected = emptyNode ? `${word}.${emptyNode}` : `${word}`;
    if (token.id !== expected) throw fault(line, `expected ID ${expected}, found ${token.id}`);
  }
}
