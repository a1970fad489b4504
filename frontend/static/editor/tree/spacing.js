/** The text that forms and their spacing spell, and the `# text` comment that repeats it. */

import { joinItems, nameOf, splitItems } from "./cells.js";
import { isEmptyNode, multiwordOver, remembered, spanOf, tokenAt, withCells } from "./sentence.js";

/** @import {Sentence, Token} from "./sentence.js" */

export const NO_SPACE = "SpaceAfter=No";
const SPACING_NAMES = ["SpaceAfter", "SpacesAfter"];
const TEXT_COMMENT = /^#\s*text\s*=/;
const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

/** @param {Token} token */
export const hasSpaceAfter = (token) => !splitItems(token.misc).includes(NO_SPACE);

/**
 * The MISC entries that say what follows a token.
 * @param {Token} token
 */
export const spacingOf = (token) =>
  splitItems(token.misc).filter((item) => SPACING_NAMES.includes(nameOf(item)));

/** @param {Token} token @param {string[]} spacing @returns {Token} */
export function withSpacing(token, spacing) {
  if (spacingOf(token).join() === spacing.join()) return token;
  const others = splitItems(token.misc).filter((item) => !SPACING_NAMES.includes(nameOf(item)));
  return { ...token, misc: joinItems([...others, ...spacing]) };
}

/**
 * What stands in the text: multiword tokens, and the words outside them.
 * @param {Sentence} sentence
 */
export function surfaceTokens(sentence) {
  let covered = 0;
  return sentence.tokens.filter((token) => {
    if (isEmptyNode(token) || spanOf(token).first <= covered) return false;
    covered = spanOf(token).last;
    return true;
  });
}

export const spelledText = remembered((/** @type {Sentence} */ sentence) =>
  surfaceTokens(sentence)
    .map((token) => token.form + (hasSpaceAfter(token) ? " " : ""))
    .join("")
    .replace(/ $/, ""),
);

/** The majority of the letters decides, since a Hebrew sentence can open with a Latin name. */
export const isRightToLeft = remembered((/** @type {Sentence} */ sentence) => {
  const letters = spelledText(sentence).match(/\p{L}/gu) ?? [];
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length;
});

/**
 * Bring `# text` up to date, if an edit changed what the forms spell.
 * @param {Sentence} before
 * @param {Sentence} after
 * @returns {Sentence}
 */
export function respelled(before, after) {
  const text = spelledText(after);
  if (text === spelledText(before)) return after;
  const comments = after.comments.map((line) =>
    TEXT_COMMENT.test(line) ? `# text = ${text}` : line,
  );
  return { ...after, comments };
}

/** @param {Sentence} sentence @param {string} id */
export function toggleSpaceAfter(sentence, id) {
  const token = multiwordOver(sentence, id) ?? tokenAt(sentence, id);
  const spaced = withSpacing(token, hasSpaceAfter(token) ? [NO_SPACE] : []);
  return respelled(sentence, withCells(sentence, token.id, spaced));
}
