/**
 * The three-way merge of two edited versions of one sentence. It is the twin of
 * annotator/nlp/batches/merging.py, and both are tested on the cases in tests/batches/merges.json.
 *
 * 1. Each side's lines are aligned with the base's, across splits, joins, insertions and deletions.
 * 2. The words are chosen, region by region.
 * 3. The cells of each word are merged, decision by decision. Head and relation are one decision.
 * 4. The comments are merged, and the result is checked: two sound sets of arcs can form a cycle.
 */

import { ignoringCase, joinItems, splitItems } from "../tree/cells.js";
import { writeSentence } from "../tree/conllu.js";
import { hasCycle } from "../tree/problems.js";
import { withReferences } from "../tree/references.js";
import { COLUMN_NAMES, ROOT, newToken, tokenAt, wordsOf } from "../tree/sentence.js";
import { spelledText } from "../tree/spacing.js";
import { dependentsOf } from "../tree/structure.js";
import { mergeEntries } from "./entries.js";
import { SIDES, Versions, bySide, numbered } from "./versions.js";

/** @import {Column, Sentence, Token} from "../tree/sentence.js" */
/** @import {Lines, Region, Side} from "./versions.js" */
/**
 * A place that both sides changed, differently. Its key is like `arc:3`, `words:5`, `comments`,
 * `arcs` or `sentence`.
 * @typedef {{key: string, place: string, mine: string, theirs: string}} Clash
 */
/** @typedef {(key: string) => Side} Choose Says which side wins a clash. */

/**
 * Cells that are taken from one side together.
 * @type {Record<string, Column[]>}
 */
const DECISIONS = {
  lemma: ["lemma"],
  upos: ["upos"],
  xpos: ["xpos"],
  feats: ["feats"],
  arc: ["head", "deprel"],
  deps: ["deps"],
  misc: ["misc"],
};
/** Stands for a `# text` line that says what the forms spell. */
const TEXT_OF_FORMS = "# text = \0";

/**
 * @param {Sentence} base What both started from.
 * @param {Record<Side, Sentence>} sides
 * @param {Choose} choose
 * @returns {{sentence: Sentence, clashes: Clash[]}}
 */
export function merge(base, sides, choose = () => "mine") {
  const [before, mine, theirs] = [base, sides.mine, sides.theirs].map(writeSentence);
  if (theirs === mine || theirs === before) return { sentence: sides.mine, clashes: [] };
  if (mine === before) return { sentence: sides.theirs, clashes: [] };
  return new Merge(base, sides, choose).result();
}

/** @param {string} key A clash's. */
export const isAboutWords = (key) => key.startsWith("words:") || key === "sentence";

class Merge {
  /** @type {Clash[]} */
  clashes = [];
  /** The lines of the regions that clashed. */
  takenWhole = new Set();

  /** @param {Sentence} base @param {Record<Side, Sentence>} trees @param {Choose} choose */
  constructor(base, trees, choose) {
    this.base = base;
    this.trees = trees;
    this.choose = choose;
    this.versions = new Versions(base, trees);
    this.sources = this.#chooseLines();
    const { baseKeys, keys } = this.versions;
    const all = [...baseKeys, ...keys.mine, ...keys.theirs];
    this.missing = new Set(all.filter((key) => !this.sources.has(key)));
  }

  result() {
    const aboutWords = [...this.clashes];
    const lines = this.#mergeLines();
    let sentence = this.#assembled(lines);
    if (this.#isTangled(sentence)) {
      const place = "The arcs, which do not form one tree together";
      this.clashes = aboutWords;
      sentence = this.#assembled(this.#mergeLines(this.choose("arcs")));
      this.clashes.push({ key: "arcs", place, mine: "Your arcs", theirs: "Their arcs" });
    }
    const hasSoundWords = wordsOf(sentence).length && this.versions.keepsMultiwordsWhole(lines);
    if (hasSoundWords && !this.#isTangled(sentence)) return { sentence, clashes: this.clashes };
    const texts = bySide((side) => spelledText(this.trees[side]));
    const clash = { key: "sentence", place: "The whole sentence", ...texts };
    return { sentence: this.trees[this.choose(clash.key)], clashes: [clash] };
  }

  /** @param {Clash} clash */
  #settle(clash) {
    this.clashes.push(clash);
    return this.choose(clash.key);
  }

  /** @param {Side} side @param {string} key */
  #line(side, key) {
    return /** @type {Token} */ (this.versions.sides[side].get(key));
  }

  /** The keys of the result's lines, each with the side that supplies its form. */
  #chooseLines() {
    const { baseKeys, regions } = this.versions;
    /** @type {Map<string, Side>} */
    const sources = new Map();
    let done = 0;
    for (const region of regions) {
      for (const key of baseKeys.slice(done, region.start)) sources.set(key, "mine");
      const side = this.#sideWithWords(region);
      for (const key of this.versions.run(region, side)) sources.set(key, side);
      done = region.end;
    }
    for (const key of baseKeys.slice(done)) sources.set(key, "mine");
    return sources;
  }

  /** @param {Region} region @returns {Side} */
  #sideWithWords(region) {
    const { versions } = this;
    if (versions.agreeOn(region)) return "mine";
    const old = versions.baseKeys.slice(region.start, region.end);
    const runs = bySide((side) => versions.run(region, side));
    if (region.changedBy.size === 1) {
      const [editor, other] = region.changedBy.has("mine") ? SIDES : SIDES.toReversed();
      const removed = new Set(old.filter((key) => !runs[editor].includes(key)));
      if (!this.#uses(other, removed)) return editor;
    }
    const forms = old.map((key) => versions.base.get(key)?.form).join(" ");
    const side = this.#settle({
      key: `words:${old.length ? "" : "+"}${versions.baseKeys[region.start] ?? "end"}`,
      place: old.length ? `The words “${forms}”` : "Added words",
      ...bySide(
        (each) => runs[each].map((key) => this.#line(each, key).form).join(" ") || "Deleted",
      ),
    });
    for (const key of runs[side]) this.takenWhole.add(key);
    return side;
  }

  /**
   * Whether a side has edited one of these lines, or made an edit that refers to one.
   * @param {Side} side
   * @param {Set<string>} removed
   */
  #uses(side, removed) {
    return [...this.versions.sides[side]].some(([key, line]) => {
      const old = this.versions.base.get(key);
      return Object.keys(DECISIONS).some(
        (name) =>
          (!old || valueOf(line, name) !== valueOf(old, name)) &&
          (removed.has(key) || refersTo(line, name, removed)),
      );
    });
  }

  /** @param {Side} [arcsFrom] @returns {Lines} */
  #mergeLines(arcsFrom) {
    const lines = new Map();
    for (const [key, source] of this.sources) {
      const isShared = SIDES.every((side) => this.versions.sides[side].has(key));
      const isMerged = isShared && !this.takenWhole.has(key);
      lines.set(key, isMerged ? this.#mergeCells(key, source, arcsFrom) : this.#line(source, key));
    }
    return lines;
  }

  /** @param {string} key @param {Side} source @param {Side} [arcsFrom] @returns {Token} */
  #mergeCells(key, source, arcsFrom) {
    const base = this.versions.base.get(key) ?? newToken({});
    const lines = bySide((side) => this.#line(side, key));
    let merged = { ...lines.mine, id: lines[source].id, form: lines[source].form };
    /** @type {Side | undefined} */
    let arcChoice;
    for (const [name, columns] of Object.entries(DECISIONS)) {
      const [old, mine, theirs] = [base, lines.mine, lines.theirs].map((t) => valueOf(t, name));
      if (mine === theirs) continue;
      const usable = SIDES.filter((side) => !refersTo(lines[side], name, this.missing));
      /** @type {Side} */
      let side;
      if (usable.length === 1) [side] = usable;
      else if (arcsFrom && ["arc", "deps"].includes(name)) side = arcsFrom;
      else if (old === theirs || old === mine) side = old === theirs ? "mine" : "theirs";
      else if (name === "deps" && arcChoice) side = arcChoice;
      else if (name === "feats" || name === "misc") {
        merged[name] = this.#mergeList(name, key, old);
        continue;
      } else {
        side = this.#settle(this.#clashIn(name, key, (each) => this.#shown(each, key, name)));
        if (name === "arc") arcChoice = side;
      }
      for (const column of columns) merged[column] = lines[side][column];
      if (name === "arc" && side === "theirs") merged = { ...merged, standing: "decided" };
    }
    return merged;
  }

  /** @param {"feats" | "misc"} name @param {string} key @param {string} old */
  #mergeList(name, key, old) {
    const lists = bySide((side) => splitItems(this.#line(side, key)[name]));
    const entries = mergeEntries(splitItems(old), lists.mine, lists.theirs, (mine, theirs) => {
      const clash = this.#clashIn(name, key, (side) => joinItems({ mine, theirs }[side]));
      return this.#settle(clash) === "theirs";
    });
    return joinItems(name === "feats" ? entries.sort(ignoringCase) : entries);
  }

  /** @param {string} name @param {string} key @param {(side: Side) => string} describe */
  #clashIn(name, key, describe) {
    const { id, form } = this.#line("mine", key);
    const title = name === "arc" ? "Head and relation" : COLUMN_NAMES[DECISIONS[name][0]];
    return { key: `${name}:${key}`, place: `${id} ${form}: ${title}`, ...bySide(describe) };
  }

  /** @param {Side} side @param {string} key @param {string} name */
  #shown(side, key, name) {
    const line = this.#line(side, key);
    if (name !== "arc") return valueOf(tokenAt(this.trees[side], line.id), name);
    const head = this.versions.sides[side].get(line.head);
    return head ? `${line.deprel} of ${head.id} ${head.form}` : line.deprel;
  }

  /** @param {Lines} lines @returns {Sentence} */
  #assembled(lines) {
    const sentence = { ...this.trees.mine, tokens: numbered(lines, this.missing) };
    const comments = this.#mergeComments().map((line) => withText(line, sentence));
    return { ...sentence, comments };
  }

  #mergeComments() {
    const [base, mine, theirs] = [this.base, this.trees.mine, this.trees.theirs].map((sentence) =>
      sentence.comments.map((line) =>
        line === `# text = ${spelledText(sentence)}` ? TEXT_OF_FORMS : line,
      ),
    );
    if (mine.join("\n") === base.join("\n")) return theirs;
    return mergeEntries(base, mine, theirs, (...lists) => {
      const shown = bySide((side) =>
        lists[SIDES.indexOf(side)].map((line) => withText(line, this.trees[side])).join("\n"),
      );
      return this.#settle({ key: "comments", place: "Comments", ...shown }) === "theirs";
    });
  }

  /** @param {Sentence} sentence */
  #isTangled(sentence) {
    const sides = Object.values(this.trees);
    const roots = (/** @type {Sentence} */ each) => dependentsOf(each, ROOT).length;
    if (roots(sentence) > Math.max(1, ...sides.map(roots))) return true;
    return hasCycle(sentence) && !sides.some(hasCycle);
  }
}

/** @param {Token} line @param {string} name A decision's. */
const valueOf = (line, name) => DECISIONS[name].map((column) => line[column]).join("\t");

/** @param {Token} line @param {string} name @param {Set<string>} keys */
function refersTo(line, name, keys) {
  if (!keys.size) return false;
  const without = withReferences(line, (key) => (keys.has(key) ? null : key));
  return valueOf(without, name) !== valueOf(line, name);
}

/** @param {string} comment @param {Sentence} sentence */
const withText = (comment, sentence) =>
  comment === TEXT_OF_FORMS ? `# text = ${spelledText(sentence)}` : comment;
