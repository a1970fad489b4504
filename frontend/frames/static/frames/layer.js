/** The frames in a sentence's MISC cells, and the edits to them. It agrees with `nlp/frames`. */

import { joinItems, splitItems } from "../editor/tree/cells.js";
import { mapWords, remembered, tokenAt, wordsOf } from "../editor/tree/sentence.js";
import { dependentsOf } from "../editor/tree/structure.js";
import { SUBTREE, WORD, isPunctuation, readEntry, writeEntry } from "./entries.js";

/** @import {Sentence} from "../editor/tree/sentence.js" */
/** @typedef {{name: string, heads: number[], words: number[], unexpressed: string}} Element */
/**
 * One whose trigger was deleted or split off has no name, and waits to be given a trigger again.
 * @typedef {{key: string, name: string, trigger: number[], elements: Element[]}} Frame
 */

/** In the order of their triggers. */
export const framesOf = remembered((/** @type {Sentence} */ sentence) => {
  /** @type {Map<string, Frame>} */
  const frames = new Map();
  for (const word of wordsOf(sentence)) {
    for (const entry of splitItems(word.misc).map(readEntry)) {
      if (!entry) continue;
      const frame = frames.get(entry.key) ?? {
        key: entry.key,
        name: "",
        trigger: [],
        elements: [],
      };
      frames.set(entry.key, withEntry(frame, Number(word.id), entry));
    }
  }
  return [...frames.values()].sort((a, b) => (a.trigger[0] ?? 0) - (b.trigger[0] ?? 0));
});

/** @param {Frame} frame @param {number} word @param {import("./entries.js").Entry} entry @returns {Frame} */
function withEntry(frame, word, { element: name, value }) {
  if (!name) return { ...frame, name: frame.name || value, trigger: [...frame.trigger, word] };
  const element = elementOf(frame, name);
  if (value === SUBTREE) return withElement(frame, { ...element, heads: [...element.heads, word] });
  if (value === WORD) return withElement(frame, { ...element, words: [...element.words, word] });
  return withElement(frame, { ...element, unexpressed: value });
}

/** @param {Frame} frame @param {string} name @returns {Element} An empty one, if the frame lacks it. */
export const elementOf = (frame, name) =>
  frame.elements.find((element) => element.name === name) ?? {
    name,
    heads: [],
    words: [],
    unexpressed: "",
  };

/** @param {Frame} frame @param {Element} element @returns {Frame} */
export function withElement(frame, element) {
  const others = frame.elements.filter(({ name }) => name !== element.name);
  return { ...frame, elements: [...others, element].sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

/**
 * Add words to an element, taking them from any other.
 * @param {Frame} frame
 * @param {string} name
 * @param {"heads" | "words"} kind
 * @param {number[]} ids
 */
export function giving(frame, name, kind, ids) {
  const freed = withoutWords(frame, ids);
  const element = elementOf(freed, name);
  return withElement(freed, { ...element, unexpressed: "", [kind]: [...element[kind], ...ids] });
}

/** @param {Frame} frame @param {number[]} ids @returns {Frame} */
export function withoutWords(frame, ids) {
  const kept = (/** @type {number[]} */ words) => words.filter((word) => !ids.includes(word));
  const elements = frame.elements.map((each) => ({
    ...each,
    heads: kept(each.heads),
    words: kept(each.words),
  }));
  return { ...frame, elements };
}

/**
 * Write a frame in place of the one with its key. One with no trigger and no elements is removed.
 * @param {Sentence} sentence
 * @param {Frame} frame
 */
export function withFrame(sentence, { key, name, trigger, elements }) {
  return mapWords(sentence, (word) => {
    const id = Number(word.id);
    const entries = trigger.includes(id) ? [{ key, element: "", value: name }] : [];
    for (const { name: element, heads, words, unexpressed } of elements) {
      if (heads.includes(id)) entries.push({ key, element, value: SUBTREE });
      else if (words.includes(id)) entries.push({ key, element, value: WORD });
      else if (unexpressed && id === trigger[0]) entries.push({ key, element, value: unexpressed });
    }
    const items = splitItems(word.misc);
    const others = items.filter((item) => readEntry(item)?.key !== key);
    const wanted = [...others, ...entries.map(writeEntry)];
    const isSame = wanted.length === items.length && wanted.every((item) => items.includes(item));
    return isSame ? word : { ...word, misc: joinItems(wanted) };
  });
}

/**
 * A hash (FNV-1a) of the words and the trigger's place. So two annotators give one trigger the same
 * key, and two sentences that are merged do not.
 * @param {Sentence} sentence
 * @param {number} trigger
 */
export function newKey(sentence, trigger) {
  let number = 0x811c9dc5;
  for (const character of [...wordsOf(sentence).map(({ form }) => form), trigger].join(" ")) {
    number = Math.imul(number ^ (character.codePointAt(0) ?? 0), 0x01000193) >>> 0;
  }
  for (; ; number += 1) {
    const key = (number % 36 ** 4).toString(36).padStart(4, "0");
    if (!framesOf(sentence).some((frame) => frame.key === key)) return key;
  }
}

/**
 * A subtree stops at the trigger and at other elements, and sheds the punctuation at its ends.
 * @param {Sentence} sentence
 * @param {Frame} frame
 * @param {Element} element
 */
export function extentOf(sentence, frame, element) {
  const claimed = new Set([
    ...frame.trigger,
    ...frame.elements.flatMap((each) => [...each.heads, ...each.words]),
  ]);
  const subtrees = element.heads.flatMap((head) => {
    const found = [head];
    for (const word of frame.trigger.includes(head) ? [] : found) {
      found.push(
        ...dependentsOf(sentence, `${word}`)
          .map(({ id }) => Number(id))
          .filter((id) => !claimed.has(id)),
      );
    }
    const inner = found.filter(
      (id) => id === head || !isPunctuation(tokenAt(sentence, `${id}`).form),
    );
    const [low, high] = [Math.min(...inner), Math.max(...inner)];
    return found.filter((id) => low <= id && id <= high);
  });
  return [...new Set([...element.words, ...subtrees])].sort((a, b) => a - b);
}
