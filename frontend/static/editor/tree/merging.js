/** Merges two people's changes to one sentence, and names the places where they clash. */

import { alignIds } from "./alignment.js";
import { writeSentence } from "./conllu.js";
import { GONE, differences, translated } from "./differences.js";
import { tokenAt, withCells } from "./sentence.js";
import { respelled } from "./spacing.js";

/** @import {Column, Sentence, Token} from "./sentence.js" */
/** @typedef {"mine" | "theirs"} Side */
/**
 * A place that both sides changed, differently. `key` names it when choosing a side.
 * @typedef {{key: string, place: string, mine: string, theirs: string}} Clash
 */
/** @typedef {(clash: Clash) => Side} Choose */

/**
 * Cells that make one decision, and so are taken from one side together.
 * @type {Record<string, Column[]>}
 */
const DECISIONS = {
  arc: ["head", "deprel"],
  form: ["form"],
  lemma: ["lemma"],
  UPOS: ["upos"],
  XPOS: ["xpos"],
  features: ["feats"],
  DEPS: ["deps"],
  MISC: ["misc"],
};

/**
 * @param {Sentence} base What both started from.
 * @param {Record<Side, Sentence>} sides
 * @param {(key: string) => Side} winnerOf Which side wins a clash.
 * @returns {{sentence: Sentence, clashes: Clash[]}}
 */
export function merge(base, sides, winnerOf = () => "mine") {
  /** @type {Clash[]} */
  const clashes = [];
  /** @type {Choose} */
  const choose = (clash) => {
    clashes.push(clash);
    return winnerOf(clash.key);
  };
  const [before, mine, theirs] = [base, sides.mine, sides.theirs].map(writeSentence);
  if (theirs === mine || theirs === before) return { sentence: sides.mine, clashes };
  if (mine === before) return { sentence: sides.theirs, clashes };
  const host = hostSide(base, sides);
  if (!host) {
    const [mine, theirs] = [sides.mine, sides.theirs].map(({ tokens }) =>
      tokens.map(({ form }) => form).join(" "),
    );
    const side = choose({ key: "words", place: "The words themselves", mine, theirs });
    return { sentence: sides[side], clashes };
  }
  const merged = mergeCells(base, sides, host, choose);
  const written = {
    mine: withBaseText(base, sides.mine),
    theirs: withBaseText(base, sides.theirs),
  };
  const comments = mergeComments(base, written, choose);
  return { sentence: respelled(base, { ...merged, comments }), clashes };
}

/**
 * A `# text` that merely followed the forms is no change of its own.
 * @param {Sentence} base
 * @param {Sentence} side
 * @returns {Sentence}
 */
function withBaseText(base, side) {
  const followed = respelled(base, { ...side, comments: base.comments }).comments;
  return {
    ...side,
    comments: side.comments.map((line) => base.comments[followed.indexOf(line)] ?? line),
  };
}

/** @param {Side} side @returns {Side} */
const otherThan = (side) => (side === "mine" ? "theirs" : "mine");

/** @param {Sentence} sentence */
const numbering = ({ tokens }) => tokens.map(({ id }) => id).join();

/**
 * The side whose words have a place for all the other's changes, if either has.
 * @param {Sentence} base
 * @param {Record<Side, Sentence>} sides
 */
function hostSide(base, sides) {
  return /** @type {Side[]} */ (["mine", "theirs"]).find((host) => {
    const guest = sides[otherThan(host)];
    if (![base, sides[host]].map(numbering).includes(numbering(guest))) return false;
    const ids = alignIds(guest, sides[host]);
    const inHost = alignIds(base, sides[host]);
    return differences(base, guest).every(({ before, after, columns }) => {
      if (!after) return !inHost.has(before?.id ?? "");
      const moved = translated(after, ids);
      const references = /** @type {const} */ (["id", "head", "deps"]);
      return references.every(
        (column) =>
          (column !== "id" && before && !columns.includes(column)) || !moved[column].includes(GONE),
      );
    });
  });
}

/**
 * @param {Sentence} base
 * @param {Record<Side, Sentence>} sides
 * @param {Side} host
 * @param {Choose} choose
 */
function mergeCells(base, sides, host, choose) {
  const guest = otherThan(host);
  const ids = alignIds(sides[guest], sides[host]);
  const hostChanges = new Map(
    differences(base, sides[host]).map((change) => [change.after?.id, change]),
  );
  let merged = sides[host];
  for (const { before, after, columns } of differences(base, sides[guest])) {
    if (!after) continue;
    const offered = translated(after, ids);
    const own = tokenAt(sides[host], offered.id);
    const ownChange = hostChanges.get(own.id);
    for (const [name, cells] of Object.entries(DECISIONS)) {
      if (before && !cells.some((cell) => columns.includes(cell))) continue;
      if (cells.every((cell) => own[cell] === offered[cell])) continue;
      const taken = Object.fromEntries(
        cells.map((cell) => [cell, offered[cell] === GONE ? own[cell] : offered[cell]]),
      );
      if (
        ownChange &&
        (!ownChange.before || cells.some((cell) => ownChange.columns.includes(cell)))
      ) {
        const shown = [own, { ...own, ...taken }].map((token) =>
          describe(sides[host], token, cells),
        );
        const [mine, theirs] = host === "mine" ? shown : shown.toReversed();
        const place = `${own.id} ${own.form}: ${name}`;
        if (choose({ key: `${own.id} ${name}`, place, mine, theirs }) === host) continue;
      }
      merged = withCells(
        merged,
        own.id,
        name === "arc" ? { ...taken, standing: "decided" } : taken,
      );
    }
  }
  return merged;
}

/** @param {Sentence} sentence @param {Token} token @param {Column[]} cells */
function describe(sentence, token, cells) {
  if (!cells.includes("head")) return token[cells[0]];
  const head = sentence.tokens.find(({ id }) => id === token.head);
  return head ? `${token.deprel} of ${head.id} ${head.form}` : token.deprel;
}

/** @param {Sentence} base @param {Record<Side, Sentence>} sides @param {Choose} choose */
function mergeComments(base, { mine, theirs }, choose) {
  const [before, myText, theirText] = [base, mine, theirs].map(({ comments }) =>
    comments.join("\n"),
  );
  if (theirText === before || theirText === myText) return mine.comments;
  if (myText === before) return theirs.comments;
  const theyRemoved = base.comments.filter((line) => !theirs.comments.includes(line));
  if (theyRemoved.some((line) => !mine.comments.includes(line))) {
    const side = choose({ key: "comments", place: "Comments", mine: myText, theirs: theirText });
    return { mine, theirs }[side].comments;
  }
  const known = [...base.comments, ...mine.comments];
  const theyAdded = theirs.comments.filter((line) => !known.includes(line));
  return [...mine.comments.filter((line) => !theyRemoved.includes(line)), ...theyAdded];
}
