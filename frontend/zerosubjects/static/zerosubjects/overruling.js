/** Whether a verb's subject is unexpressed: the mark in MISC, and a person's last word on it. */

import { joinItems, nameOf, splitItems } from "../editor/tree/cells.js";
import { EditError, isWord, tokenAt, withCells } from "../editor/tree/sentence.js";
import { dependentsOf } from "../editor/tree/structure.js";

/** @import {Sentence, Token} from "../editor/tree/sentence.js" */

const MARK = "ZeroSubject";
const CHECKED = "ZeroSubjectChecked";

/** @param {Token} word @param {string[]} relations */
const isOneOf = ({ deprel }, relations) => relations.includes(deprel.split(":")[0]);

/** @param {Token} word @returns {boolean | undefined} */
export function markOf({ misc }) {
  const entries = splitItems(misc);
  return [true, false].find((isZero) => entries.includes(markFor(isZero)));
}

/** @param {boolean} isZero */
const markFor = (isZero) => `${MARK}=${isZero ? "Yes" : "No"}`;

/** @param {Token} word */
export const isOverruled = ({ misc }) => splitItems(misc).includes(`${CHECKED}=Yes`);

/**
 * An auxiliary or a copula shares the subject of its head.
 * @param {Sentence} sentence
 * @param {Token} word
 */
function hasSubject(sentence, word) {
  const heads = isOneOf(word, ["aux", "cop"]) ? [word.id, word.head] : [word.id];
  const dependents = heads.flatMap((id) => dependentsOf(sentence, id));
  return dependents.some((each) => isOneOf(each, ["nsubj", "csubj"]));
}

/**
 * The word, and the other marked words of its predicate, such as a Polish past verb's clitic.
 * They share one subject, so they share one answer.
 * @param {Sentence} sentence
 * @param {Token} word
 */
function markedGroup(sentence, word) {
  const head = isOneOf(word, ["aux", "cop"]) ? word.head : word.id;
  const helpers = dependentsOf(sentence, head).filter((each) => isOneOf(each, ["aux", "cop"]));
  const group = [...sentence.tokens.filter(({ id }) => id === head), ...helpers];
  return [word, ...group.filter((each) => each.id !== word.id && markOf(each) !== undefined)];
}

/** @param {Sentence} sentence @param {Token} word @param {string[]} entries */
function withAnswer(sentence, word, entries) {
  return markedGroup(sentence, word).reduce((changed, { id, misc }) => {
    const others = splitItems(misc).filter((entry) => ![MARK, CHECKED].includes(nameOf(entry)));
    return withCells(changed, id, { misc: joinItems([...others, ...entries]) });
  }, sentence);
}

/**
 * Says the opposite of the verb's mark, or of the tree where it has none.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function overrule(sentence, id) {
  const word = tokenAt(sentence, id);
  const mark = markOf(word);
  const isVerb = ["VERB", "AUX"].includes(word.upos) || word.feats.includes("VerbForm=");
  if (!isWord(word) || (mark === undefined && !isVerb))
    throw new EditError(`“${word.form}” is not tagged as a verb. Select one, or change its tag.`);
  const wasZero = mark ?? !hasSubject(sentence, word);
  return withAnswer(sentence, word, [markFor(!wasZero), `${CHECKED}=Yes`]);
}

/** @param {Sentence} sentence @param {string} id */
export const withdraw = (sentence, id) => withAnswer(sentence, tokenAt(sentence, id), []);
