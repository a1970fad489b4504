/** What a sentence's comments and MISC say about it: its name, speaker, translations and timing. */

import { miscRow, valueIn } from "./rows.js";
import { BLANK, multiwordOver, tokenAt } from "./tree/sentence.js";

/** @import {Sentence, Token} from "./tree/sentence.js" */

/** Such as `text_en`, `text[fr]`, `translation`, `phonetic_text` and `translit`. */
const OTHER_TEXT = /^(text[_[].+|.+_text|trans(lation|lit|literation)?([_[].+)?|gloss|english)$/i;

/** @param {Sentence} sentence */
export function contextOf({ comments }) {
  const entries = comments.flatMap((line) => {
    const [, key, value] = /^#\s*([^=]+?)\s*=\s*(.*\S)/.exec(line) ?? [];
    return key ? [{ key, value }] : [];
  });
  const valueOf = (/** @type {string[]} */ ...keys) =>
    keys.map((key) => entries.find((entry) => entry.key === key)?.value).find(Boolean);
  return {
    sentId: valueOf("sent_id"),
    speaker: valueOf("speaker", "speaker_name", "speaker_id"),
    aboutSpeaker: entries.filter(({ key }) => /^(speaker_|addressee)/.test(key)),
    texts: entries.filter(({ key }) => OTHER_TEXT.test(key)),
  };
}

/**
 * From the first `AlignBegin` to the last `AlignEnd` of some tokens, in seconds. Without them, the
 * whole recording.
 * @param {readonly Token[]} tokens
 */
export function timeSpanOf(tokens) {
  const [begins, ends] = ["AlignBegin", "AlignEnd"].map((key) =>
    tokens
      .map((token) => valueIn(token, miscRow(key)))
      .filter((value) => value !== BLANK && Number(value) >= 0)
      .map((milliseconds) => Number(milliseconds) / 1000),
  );
  return {
    start: begins.length ? Math.min(...begins) : 0,
    end: ends.length ? Math.max(...ends) : Infinity,
  };
}

/**
 * Some words with their multiword tokens, since either can carry the times.
 * @param {Sentence} sentence
 * @param {string[]} ids
 */
export const withRanges = (sentence, ids) =>
  ids.flatMap((id) => [tokenAt(sentence, id), ...[multiwordOver(sentence, id) ?? []].flat()]);
