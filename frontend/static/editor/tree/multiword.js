/** Creates, changes and dissolves multiword tokens. */

import { cleanCell } from "./cells.js";
import { joinedMisc } from "./misc.js";
import {
  EditError,
  multiwordOver,
  newToken,
  spanOf,
  tokenAt,
  withCells,
  wordsOf,
} from "./sentence.js";
import { NO_SPACE, respelled, spacingOf, withSpacing } from "./spacing.js";
import { joinWords, replacing, splitWord } from "./words.js";

/** @import {Sentence, Token} from "./sentence.js" */

/**
 * The words of the token that a word belongs to; itself alone outside a multiword token.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function partsOf(sentence, id) {
  const { first, last } = spanOf(multiwordOver(sentence, id) ?? tokenAt(sentence, id));
  return wordsOf(sentence).slice(first - 1, last);
}

/**
 * Make one multiword token of a word's token and the next.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function groupWithNext(sentence, id) {
  const left = multiwordOver(sentence, id) ?? tokenAt(sentence, id);
  const next = wordsOf(sentence)[spanOf(left).last];
  if (!next) throw new EditError("There is no word after this one.");
  const right = multiwordOver(sentence, next.id) ?? next;
  const parts = [...partsOf(sentence, id), ...partsOf(sentence, next.id)];
  const oldRanges = [left, right].filter((token) => !parts.includes(token));
  const range = newToken({
    id: `${spanOf(left).first}-${spanOf(right).last}`,
    form: left.form + right.form,
    misc: joinedMisc([newToken({}), ...oldRanges]),
  });
  const tokens = sentence.tokens.flatMap((token) => {
    if (oldRanges.includes(token)) return [];
    if (!parts.includes(token)) return [token];
    const opening = token === parts[0] ? [withSpacing(range, spacingOf(right))] : [];
    return [...opening, withSpacing(token, [])];
  });
  return respelled(sentence, { ...sentence, tokens });
}

/**
 * Say how a word's token is written, and which words it stands for.
 * @param {Sentence} sentence
 * @param {string} id
 * @param {string} written
 * @param {string[]} forms
 */
export function setMultiword(sentence, id, written, forms) {
  if (forms.length < 2) throw new EditError("Give two or more words, with spaces between them.");
  const first = Number(partsOf(sentence, id)[0].id);
  let edited = sentence;
  if (!multiwordOver(sentence, id)) {
    const word = tokenAt(sentence, id);
    const range = withSpacing(newToken({ id: `${id}-${id}` }), spacingOf(word));
    edited = { ...sentence, tokens: replacing(sentence, [[word, [range, withSpacing(word, [])]]]) };
  }
  edited = resized(edited, first, forms);
  for (const [index, form] of forms.entries())
    edited = withCells(edited, `${first + index}`, { form });
  edited = withCells(edited, `${first}-${first + forms.length - 1}`, { form: cleanCell(written) });
  return respelled(sentence, { ...edited, comments: sentence.comments });
}

/**
 * Grow or shrink a multiword token where its words first differ from `forms`, so that the words
 * that stay keep their annotation.
 * @param {Sentence} sentence
 * @param {number} first
 * @param {string[]} forms
 * @returns {Sentence}
 */
function resized(sentence, first, forms) {
  const parts = partsOf(sentence, `${first}`);
  if (parts.length === forms.length) return sentence;
  const differing = parts.findIndex((part, index) => part.form !== forms[index]);
  const at = differing < 0 ? parts.length - 1 : differing;
  if (parts.length > forms.length) {
    return resized(joinWords(sentence, parts[Math.min(at, parts.length - 2)].id), first, forms);
  }
  const pieces = forms.slice(at, at + 1 + forms.length - parts.length);
  return splitWord(sentence, parts[at].id, pieces);
}

/**
 * Let a multiword token's words stand in the text themselves.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function dissolveMultiword(sentence, id) {
  const range = multiwordOver(sentence, id);
  if (!range) throw new EditError("This word is not part of a multiword token.");
  const parts = partsOf(sentence, id);
  const spellsToken = parts.map((part) => part.form).join("") === range.form;
  /** @type {[Token, Token[]][]} */
  const freed = parts.map((part) =>
    part === parts[parts.length - 1]
      ? [part, [{ ...part, misc: joinedMisc([part, range]) }]]
      : [part, [withSpacing(part, spellsToken ? [NO_SPACE] : [])]],
  );
  return respelled(sentence, { ...sentence, tokens: replacing(sentence, [[range, []], ...freed]) });
}
