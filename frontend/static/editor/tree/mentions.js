/**
 * Coreference mentions, which MISC marks with brackets: `Entity=(e1-person-2` on a mention's first
 * word and `Entity=e1)` on its last. The Python twin is annotator/nlp/treebank/mentions.py.
 */

import { miscValue, withMisc } from "./cells.js";
import { isMultiword } from "./sentence.js";

/** @import {Token} from "./sentence.js" */
/**
 * @typedef {object} Mention
 * @property {string} entity
 * @property {string[]} fields What follows the entity's id in the opening bracket.
 * @property {string[][]} parts The IDs of its nodes. A discontinuous mention has several parts.
 * @property {string[]} heads The IDs of the nodes that its head field counts to.
 * @property {[string, string][]} links Its `Bridge` and `SplitAnte` relations, each with that name.
 */

const BRACKET = /\(([^()]+)(\)?)|([^()]+)\)/g;
const PART = /^(.+)\[(\d+)\/\d+\]$/;
const POSITIONS = /^\d+(,\d+)*$/;
const LINKS = ["Bridge", "SplitAnte"];

/**
 * CorefUD's `head` and GUM's `minspan` are the first field after the type that holds numbers.
 * @param {string[]} fields
 */
const headField = (fields) => fields.findIndex((field, index) => index && POSITIONS.test(field));

/**
 * Put the brackets of an edited sentence where its mentions now start and end. A mention with no
 * word left is dropped. Brackets that did not pair before the edit are left alone.
 * @param {readonly Token[]} before
 * @param {Token[]} after Under their old IDs.
 * @param {(id: string) => string[]} successors The nodes that continue one of `before`.
 */
export function withMentionsOf(before, after, successors) {
  const mentions = readMentions(before);
  if (!mentions?.length) return after;
  const order = after.filter((token) => !isMultiword(token)).map(({ id }) => id);
  const moved = mentions.map((mention) => {
    const parts = mention.parts.map((part) => part.flatMap(successors)).filter((ids) => ids.length);
    return {
      ...mention,
      parts: parts.map((ids) =>
        order.slice(order.indexOf(ids[0]), order.indexOf(ids[ids.length - 1]) + 1),
      ),
      heads: mention.heads.flatMap((id) => successors(id).slice(0, 1)),
    };
  });
  separateCrossing(mentions, moved);
  const shrinkage = (/** @type {number} */ index) =>
    mentions[index].parts.flat().filter((id) => !successors(id).length).length;
  const isOusted = (/** @type {Mention} */ mention, /** @type {number} */ index) =>
    moved.some(
      (rival, other) =>
        mayNotShareSpan(mention, rival) &&
        !mayNotShareSpan(mentions[index], mentions[other]) &&
        (shrinkage(other) - shrinkage(index) || other - index) < 0,
    );
  const kept = moved.filter((mention, index) => mention.parts.length && !isOusted(mention, index));
  return writeMentions(after, kept);
}

/**
 * CorefUD, whose head field comes right after the type, allows one mention on a span.
 * @param {Mention} a
 * @param {Mention} b
 */
const mayNotShareSpan = (a, b) =>
  (a.entity === b.entity || headField(a.fields) === 1) && a.parts.join(";") === b.parts.join(";");

/**
 * Joining one mention's last word with the next one's first makes them cross. The first keeps it.
 * @param {Mention[]} before
 * @param {Mention[]} moved
 */
function separateCrossing(before, moved) {
  const lastOf = (/** @type {Mention[]} */ mentions) =>
    mentions.flatMap(({ parts }) => parts.filter((ids) => ids.length > 1).map((ids) => ids.at(-1)));
  const [oldEnds, ends] = [lastOf(before), lastOf(moved)];
  for (const [index, { parts }] of moved.entries()) {
    if (before[index].parts.some((ids) => oldEnds.includes(ids[0]))) continue;
    for (const ids of parts) if (ids.length > 1 && ends.includes(ids[0])) ids.shift();
  }
}

/**
 * @param {readonly Token[]} tokens
 * @returns {Mention[] | null} Null if the brackets do not pair.
 */
function readMentions(tokens) {
  /** @type {Mention[]} */
  const mentions = [];
  /** @type {{label: string, ids: string[]}[]} */
  const open = [];
  for (const token of tokens.filter((each) => !isMultiword(each))) {
    for (const { ids } of open) ids.push(token.id);
    for (const [, opening, closes, closing] of miscValue(token, "Entity").matchAll(BRACKET)) {
      if (closing) {
        const index = open.findLastIndex(({ label }) => label === closing);
        if (index < 0) return null;
        open.splice(index, 1);
        continue;
      }
      const [label, ...fields] = opening.split("-");
      const [, entity = label, part = "1"] = label.match(PART) ?? [];
      if (part === "1") mentions.push({ entity, fields, parts: [], heads: [], links: [] });
      const mention = mentions.findLast(
        (each) => each.entity === entity && each.parts.length === Number(part) - 1,
      );
      if (!mention) return null;
      const ids = [token.id];
      mention.parts.push(ids);
      if (!closes) open.push({ label, ids });
    }
    for (const name of LINKS) {
      for (const link of miscValue(token, name).split(",").filter(Boolean)) {
        const target = link.split(/[<:]/)[1];
        const starting = mentions.filter(({ parts }) => parts[0][0] === token.id);
        const owner = starting.find(({ entity }) => entity === target) ?? starting[0];
        if (!owner) return null;
        owner.links.push([name, link]);
      }
    }
  }
  for (const mention of mentions) {
    const positions = mention.fields[headField(mention.fields)]?.split(",") ?? [];
    mention.heads = positions.flatMap((position) => mention.parts.flat()[+position - 1] ?? []);
  }
  return open.length ? null : mentions;
}

/**
 * A mention whose head is gone gets its highest word as its head.
 * @param {Mention} mention
 * @param {Token[]} tokens
 */
function fieldsOf({ fields, parts, heads }, tokens) {
  const [index, ids] = [headField(fields), parts.flat()];
  if (index < 0) return fields;
  const positions = [...new Set(heads.map((id) => ids.indexOf(id) + 1))].filter(Boolean);
  const highest = tokens.find(({ id, head }) => ids.includes(id) && !ids.includes(head));
  return fields.with(index, positions.join(",") || `${ids.indexOf(highest?.id ?? ids[0]) + 1}`);
}

/** @param {Token[]} tokens @param {Mention[]} mentions */
function writeMentions(tokens, mentions) {
  const spans = mentions.flatMap((mention) =>
    mention.parts.map((ids, index, { length }) => {
      const label = mention.entity + (length > 1 ? `[${index + 1}/${length}]` : "");
      return { ids, label, opening: `(${[label, ...fieldsOf(mention, tokens)].join("-")}` };
    }),
  );
  spans.sort((a, b) => b.ids.length - a.ids.length);
  const [short, long] = [true, false].map((is) => spans.filter(({ ids }) => is === !ids[1]));
  return tokens.map((token) => {
    const starting = (/** @type {typeof spans} */ some) =>
      some.filter(({ ids }) => ids[0] === token.id).map(({ opening }) => opening);
    const [openings, whole] = [starting(long), starting(short).map((opening) => `${opening})`)];
    const closings = long.filter(({ ids }) => ids.at(-1) === token.id).reverse();
    const ends = closings.map(({ label }) => `${label})`);
    // This order of brackets is the one that UD's validator asks for.
    const brackets = openings.length ? [...ends, ...openings, ...whole] : [...whole, ...ends];
    const old = miscValue(token, "Entity").match(BRACKET) ?? [];
    const isSame = old.toSorted().join("") === brackets.toSorted().join("");
    const links = mentions.flatMap(({ parts, links }) => (parts[0][0] === token.id ? links : []));
    return LINKS.reduce(
      (linked, name) =>
        withMisc(linked, name, links.flatMap(([of, link]) => (of === name ? [link] : [])).join()),
      isSame ? token : withMisc(token, "Entity", brackets.join("")),
    );
  });
}
