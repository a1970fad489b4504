/** Edits to the words themselves: their cells, and splitting, joining, inserting and deleting. */

import { inheritedFrom, isPunctuation, sharedByParts } from "../../frames/entries.js";
import { setArc } from "./arcs.js";
import { cleanCell, orderedFeatures } from "./cells.js";
import { partDeps, readDeps, withArc, writeDeps } from "./enhanced.js";
import { joinedMisc, withBothSides, withStretchesOf } from "./misc.js";
import { renumbered } from "./numbering.js";
import {
  BLANK,
  EditError,
  ROOT,
  isEmptyNode,
  multiwordOver,
  newToken,
  spanOf,
  tokenAt,
  tokensById,
  withCells,
  wordsOf,
} from "./sentence.js";
import {
  NO_SPACE,
  hasSpaceAfter,
  respelled,
  spacingOf,
  surfaceTokens,
  withSpacing,
} from "./spacing.js";
import { ancestorsOf, dependentsOf, descendantsOf } from "./structure.js";

/** @import {Column, Sentence, Token} from "./sentence.js" */

/**
 * @param {Sentence} sentence
 * @param {string} id
 * @param {Exclude<Column, "id" | "head">} column
 * @param {string} text
 */
export function setCell(sentence, id, column, text) {
  const token = tokenAt(sentence, id);
  let value = cleanCell(text);
  if (column === "deprel") {
    const labelled = setArc(sentence, id, { head: token.head, relation: value });
    return withCells(labelled, id, { standing: token.head === BLANK ? token.standing : "decided" });
  }
  if (column === "deps")
    return withCells(sentence, id, { deps: writeDeps(readDeps(value)), staleDeps: false });
  if (column === "feats") value = orderedFeatures(value);
  return respelled(sentence, withCells(sentence, id, { [column]: value }));
}

/**
 * The tokens, with some replaced by none, one or several.
 * @param {Sentence} sentence
 * @param {[Token | undefined, Token[]][]} replacements
 */
export function replacing(sentence, replacements) {
  const byToken = new Map(replacements);
  return sentence.tokens.flatMap((token) => byToken.get(token) ?? [token]);
}

/**
 * Split a word. The first part keeps the annotation, and the others depend on it.
 * @param {Sentence} sentence
 * @param {string} id
 * @param {string[]} forms
 */
export function splitWord(sentence, id, forms) {
  if (forms.length < 2) throw new EditError("Put a space where the word should be split.");
  const word = tokenAt(sentence, id);
  const range = multiwordOver(sentence, id);
  let rest = word.form;
  const parts = forms.map((form, index) => {
    const part = index
      ? newToken({ id: `new${index}`, form, head: id, misc: sharedByParts(word.misc) })
      : { ...word, form };
    rest = rest.trimStart().slice(form.length);
    if (range) return part;
    if (index === forms.length - 1) return withSpacing(part, spacingOf(word));
    return withSpacing(part, rest.startsWith(" ") ? [] : [NO_SPACE]);
  });
  const grows = range && spanOf(range).last === Number(id);
  const ranges = grows ? [{ ...range, id: `${spanOf(range).first}-new${forms.length - 1}` }] : [];
  return renumbered(
    sentence,
    replacing(sentence, [
      [word, parts],
      [grows ? range : undefined, ranges],
    ]),
    { [id]: parts.map((part) => part.id) },
  );
}

/**
 * Join a word with the next. The one higher in the tree gives its annotation.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function joinWords(sentence, id) {
  const [left, right] = [tokenAt(sentence, id), wordsOf(sentence)[Number(id)]];
  if (!right) throw new EditError("There is no word after this one.");
  const range = multiwordOver(sentence, id);
  if (range !== multiwordOver(sentence, right.id)) {
    throw new EditError("One of the two words is part of a multiword token. Dissolve it first.");
  }
  const [kept, lost] = rank(sentence, right) < rank(sentence, left) ? [right, left] : [left, right];
  const isWholeRange = range?.id === `${left.id}-${right.id}`;
  const gap = !range && hasSpaceAfter(left) && keepsSpace(sentence, left, right) ? " " : "";
  const cells = {
    form: isWholeRange ? range.form : left.form + gap + right.form,
    head: kept.head === lost.id ? BLANK : kept.head,
    deps: kept.deps === BLANK ? lost.deps : kept.deps,
    misc: joinedMisc([kept, lost, ...(isWholeRange ? [range] : [])]),
  };
  const joined = withSpacing(
    withBothSides({ ...kept, ...cells }, left, right),
    spacingOf(isWholeRange ? range : right),
  );
  const tokens = replacing(sentence, [
    [left, [joined]],
    [right, []],
    [isWholeRange ? range : undefined, []],
  ]);
  return renumbered(sentence, tokens, { [lost.id]: [kept.id] }, { [lost.id]: kept.id });
}

/**
 * UD allows a space inside a word in numbers such as “10 000”, and in Vietnamese, which is known
 * here by its letters or by another word with a space.
 * @param {Sentence} sentence
 * @param {Token} left
 * @param {Token} right
 */
const keepsSpace = (sentence, left, right) =>
  /^[\d ]+ \d{3}$/.test(`${left.form} ${right.form}`) ||
  wordsOf(sentence).some(({ form }) =>
    /\p{L} \p{L}|[ơưầấẩẫậằắẳẵặềếểễệồốổỗộờớởỡợừứửữự]/iu.test(form),
  );

/**
 * Lower for the word that is nearer the root.
 * @param {Sentence} sentence
 * @param {Token} word
 */
function rank(sentence, word) {
  const isLoose = word.head === BLANK && !dependentsOf(sentence, word.id).length;
  return isLoose ? Infinity : ancestorsOf(sentence, word.id).length;
}

/**
 * Insert an unattached word after the word `after`, or first if that is 0.
 * @param {Sentence} sentence
 * @param {string} after
 * @param {string} form
 */
export function insertWord(sentence, after, form) {
  const next = `${Number(after) + 1}`;
  const range = multiwordOver(sentence, next);
  const follower = range?.id.startsWith(`${next}-`) ? range : tokensById(sentence).get(next);
  const index = follower ? sentence.tokens.indexOf(follower) : sentence.tokens.length;
  const word = newToken({ id: "new", form: cleanCell(form) });
  const previous = multiwordOver(sentence, after) ?? tokensById(sentence).get(after);
  const spaced = previous && previous !== range ? spacedAround(previous, word, follower) : [];
  const tokens = sentence.tokens.toSpliced(index, 0, word);
  return renumbered(sentence, replacing({ ...sentence, tokens }, spaced));
}

/**
 * A word that comes between another and its punctuation takes that over: “two.” becomes
 * “two new.”, and with a new mark “two).”.
 * @param {Token} previous
 * @param {Token} word
 * @param {Token | undefined} follower
 * @returns {[Token, Token[]][]}
 */
function spacedAround(previous, word, follower) {
  if (hasSpaceAfter(previous) || !(follower && isPunctuation(follower.form))) return [];
  const attached = withSpacing(word, spacingOf(previous));
  const opensPhrase = /[\p{Ps}\p{Pi}]$/u.test(previous.form);
  const isApart = !isPunctuation(word.form) && !opensPhrase;
  return [
    [word, [attached]],
    [previous, [isApart ? withSpacing(previous, []) : previous]],
  ];
}

/**
 * Insert an empty node straight after a word or another empty node.
 * @param {Sentence} sentence
 * @param {string} after
 * @param {string} form
 */
export function insertEmptyNode(sentence, after, form) {
  const index = after === ROOT ? 0 : sentence.tokens.indexOf(tokenAt(sentence, after)) + 1;
  const node = newToken({ id: "new.1", form: cleanCell(form) });
  return renumbered(sentence, sentence.tokens.toSpliced(index, 0, node));
}

/**
 * Delete a word or an empty node. A word's dependents go to its head.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function deleteNode(sentence, id) {
  const node = tokenAt(sentence, id);
  if (isEmptyNode(node)) {
    return renumbered(sentence, replacing(sentence, [[node, []]]), { [id]: [] }, { [id]: BLANK });
  }
  if (wordsOf(sentence).length === 1) {
    throw new EditError("A sentence needs a word. To be rid of it, exclude the sentence.");
  }
  const newRoot = node.head === ROOT ? largestDependent(sentence, id) : undefined;
  const range = multiwordOver(sentence, id);
  const tokens = replacing(sentence, [
    [node, []],
    ...(range ? shrunkRange(sentence, range, node) : closedGap(sentence, node)),
  ])
    .map((token) => withoutExtraArcsFrom(id, token))
    .map((token) => (token.head === id ? { ...token, misc: inheritedFrom(node, token) } : token))
    .map((token) =>
      token.id === newRoot?.id ? withArc(token, { head: ROOT, relation: node.deprel }) : token,
    );
  const hasHeir = node.head !== ROOT && !ancestorsOf(sentence, id).includes(id);
  const heir = newRoot?.id ?? (hasHeir ? node.head : BLANK);
  return renumbered(sentence, withStretchesOf(tokens, node), { [id]: [] }, { [id]: heir });
}

/**
 * A deleted word's basic dependents go to its head, but the other arcs from it say nothing there.
 * @param {string} id
 * @param {Token} token
 * @returns {Token}
 */
function withoutExtraArcsFrom(id, token) {
  const { mirror, others } = partDeps(token);
  if (isEmptyNode(token) || !others.some(({ head }) => head === id)) return token;
  const kept = others.filter(({ head }) => head !== id);
  return { ...token, deps: writeDeps(mirror ? [...kept, mirror] : kept) };
}

/** @param {Sentence} sentence @param {string} id @returns {Token | undefined} */
function largestDependent(sentence, id) {
  const size = (/** @type {Token} */ word) => descendantsOf(sentence, word.id).size;
  return dependentsOf(sentence, id).toSorted((a, b) => size(b) - size(a))[0];
}

/**
 * @param {Sentence} sentence
 * @param {Token} range
 * @param {Token} deleted
 * @returns {[Token, Token[]][]}
 */
function shrunkRange(sentence, range, deleted) {
  const { first, last } = spanOf(range);
  const left = wordsOf(sentence)
    .slice(first - 1, last)
    .filter((word) => word !== deleted);
  if (left.length > 1)
    return [[range, [{ ...range, id: `${left[0].id}-${left[left.length - 1].id}` }]]];
  return [
    [range, []],
    [left[0], [{ ...left[0], misc: joinedMisc([left[0], range]) }]],
  ];
}

/**
 * Keep a space where the deleted word had one after it.
 * @param {Sentence} sentence
 * @param {Token} deleted
 * @returns {[Token, Token[]][]}
 */
function closedGap(sentence, deleted) {
  const surface = surfaceTokens(sentence);
  const previous = surface[surface.indexOf(deleted) - 1];
  if (!previous || hasSpaceAfter(previous)) return [];
  return [[previous, [withSpacing(previous, spacingOf(deleted))]]];
}

/**
 * Replace the comments by typed lines, giving each its `#`.
 * @param {Sentence} sentence
 * @param {string} text
 * @returns {Sentence}
 */
export function setComments(sentence, text) {
  const lines = text
    .replaceAll("\0", "")
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  return {
    ...sentence,
    comments: lines.map((line) => (line.startsWith("#") ? line : `# ${line}`)),
  };
}
