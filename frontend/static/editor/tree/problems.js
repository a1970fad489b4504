/** Faults of structure, found at once and offline. The server adds the linguistic warnings. */

import { dependentsOf } from "./structure.js";
import { BLANK, ROOT, tokensById, wordsOf } from "./sentence.js";

/** @import {Sentence} from "./sentence.js" */
/**
 * @typedef {{severity: "broken" | "incomplete" | "warning", message: string, word: string | null}}
 *   Problem
 */

/** @param {Sentence} sentence @param {boolean} severalRoots @returns {Problem[]} */
export function findProblems(sentence, severalRoots) {
  return [
    ...cycles(sentence),
    ...arcProblems(sentence),
    ...(severalRoots ? [] : extraRoots(sentence)),
  ];
}

/** @param {Sentence} sentence @returns {Generator<Problem>} */
function* arcProblems(sentence) {
  const words = wordsOf(sentence);
  for (const { id: word, head, deprel, staleDeps } of words) {
    if (head === BLANK) {
      yield { severity: "incomplete", word, message: `Word ${word} has no head.` };
    } else if (Number(head) > words.length) {
      const message = `Word ${word} has head ${head}, but the last word is ${words.length}.`;
      yield { severity: "broken", word, message };
    } else if (deprel === BLANK) {
      yield { severity: "incomplete", word, message: `Word ${word} has no relation.` };
    }
    if (staleDeps) {
      const message = `Word ${word} has a new arc: check that its other enhanced arcs still hold.`;
      yield { severity: "warning", word, message };
    }
  }
}

/** @param {Sentence} sentence */
export const hasCycle = (sentence) => !cycles(sentence).next().done;

/** @param {Sentence} sentence @returns {Generator<Problem>} */
function* cycles(sentence) {
  const tokens = tokensById(sentence);
  const reachedFrom = new Map();
  for (const start of wordsOf(sentence)) {
    const path = [];
    let id = start.id;
    while (tokens.has(id) && !reachedFrom.has(id)) {
      reachedFrom.set(id, start);
      path.push(id);
      id = tokens.get(id)?.head ?? BLANK;
    }
    if (reachedFrom.get(id) === start) {
      const cycle = [...path.slice(path.indexOf(id)), id].join(" → ");
      const message = `The heads form a cycle: ${cycle}. Attach one of these words elsewhere.`;
      yield { severity: "broken", word: id, message };
    }
  }
}

/** @param {Sentence} sentence @returns {Problem[]} */
function extraRoots(sentence) {
  const [first, ...others] = dependentsOf(sentence, ROOT);
  return others.map(({ id }) => ({
    severity: "incomplete",
    word: id,
    message: `Words ${first.id} and ${id} are both roots; a UD tree has one.`,
  }));
}
