/** Numbers a changed list of tokens afresh, and carries along all that refers to them. */

import { readDeps, writeDeps } from "./enhanced.js";
import { keptConnected } from "./graph.js";
import { withMentionsOf } from "./mentions.js";
import { renamedInMisc } from "./references.js";
import { BLANK, ROOT, isEmptyNode, isMultiword, isWord, wordsOf } from "./sentence.js";
import { respelled } from "./spacing.js";

/** @import {Sentence, Token} from "./sentence.js" */

/**
 * @param {Sentence} before
 * @param {Token[]} tokens In their new order, under their old IDs. New ones have any unused ID.
 * @param {Record<string, string[]>} successors For a node that was split, joined or deleted, the
 *   nodes that continue it.
 * @param {Record<string, string>} heirs For a node that is gone, the one that gets its dependents.
 * @returns {Sentence}
 */
export function renumbered(before, tokens, successors = {}, heirs = {}) {
  const ids = newIds(tokens);
  const growth = tokens.filter(isWord).length - wordsOf(before).length;
  /** @param {string} old */
  const follow = (old) => {
    const id = heirs[old] ?? old;
    // A head out of range stays out of range, rather than land on some word by chance.
    return ids.get(id) ?? (/^\d+$/.test(id) ? `${Number(id) + growth}` : id);
  };
  const continuing = (/** @type {string} */ id) => successors[id] ?? [id];
  /** @param {string} old */
  const followReference = (old) => {
    const [id] = continuing(old);
    return id ? (ids.get(id) ?? id) : null;
  };
  const numbered = withMentionsOf(before.tokens, tokens, continuing).map((token) => {
    const id = token.id.split("-").map(follow).join("-");
    const misc = renamedInMisc(token.misc, followReference);
    return { ...token, id, head: follow(token.head), deps: followDeps(token, id, follow), misc };
  });
  return keptConnected(before, respelled(before, { ...before, tokens: numbered }));
}

/** @param {Token[]} tokens */
function newIds(tokens) {
  const ids = new Map([[ROOT, ROOT]]);
  let [word, emptyNode] = [0, 0];
  for (const token of tokens.filter((token) => !isMultiword(token))) {
    [word, emptyNode] = isEmptyNode(token) ? [word, emptyNode + 1] : [word + 1, 0];
    ids.set(token.id, emptyNode ? `${word}.${emptyNode}` : `${word}`);
  }
  return ids;
}

/** @param {Token} token @param {string} id @param {(old: string) => string} follow */
function followDeps(token, id, follow) {
  const arcs = readDeps(token.deps);
  if (arcs.every(({ head }) => follow(head) === head && head !== id)) return token.deps;
  const followed = arcs.map((arc) => ({ ...arc, head: follow(arc.head) }));
  return writeDeps(followed.filter(({ head }) => head !== id && head !== BLANK));
}
