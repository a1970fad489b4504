/** Short ways to write sentences in tests, and seeded random ones. */

import { openState } from "../../frontend/static/editor/state.js";
import { readSentence, writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { wordsOf } from "../../frontend/static/editor/tree/sentence.js";

/** CoNLL-U from lines whose cells are set apart by spaces; trailing blank cells may be left out. */
export function conllu(text) {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => line.trim());
  const tabbed = (line) => [...line.split(/ +/), ...Array(10).fill("_")].slice(0, 10).join("\t");
  return lines.map((line) => (line.startsWith("#") ? line : tabbed(line))).join("\n") + "\n\n";
}

export const sentence = (text) => readSentence(conllu(text));

/** A sentence from `form/head/relation` items. */
export function tree(items) {
  const lines = items.split(" ").map((item, index) => {
    const [form, head = "_", relation = "_"] = item.split("/");
    return `${index + 1} ${form} _ _ _ _ ${head} ${relation}`;
  });
  return sentence(lines.join("\n"));
}

export const arcs = (shown) =>
  wordsOf(shown)
    .map(({ form, head, deprel }) => `${form}/${head}/${deprel}`)
    .join(" ");

export const RICH = sentence(`
  # sent_id = a2
  #free remark
  # text = Parla al giudice, lei no.
  1 Parla parlare VERB V Mood=Ind|Number=Sing 0 root 0:root
  2-3 al
  2 a a ADP E _ 4 case 4:case
  3 il il DET RD Definite=Def 4 det 4:det
  4 giudice giudice NOUN S Number=Sing 1 obl 1:obl:a|6.1:obl:a Gloss=a=b|SpaceAfter=No
  5 , , PUNCT FF _ 6 punct 6.1:punct
  6 lei lei PRON PE _ 1 conj 6.1:nsubj
  6.1 parla parlare VERB _ _ _ _ 1:conj
  7 no no ADV BN _ 6 orphan 6.1:advmod SpaceAfter=No
  8 . . PUNCT FS _ 1 punct 1:punct`);

/** A proposal of a tree. `rivals` gives some words' heads as `[head, probability, relation]`. */
function proposalOf(proposed, rivals = {}, model = 1) {
  const guesses = wordsOf(proposed).map(({ id, head, deprel }) => {
    const heads = (rivals[id] ?? [[Number(head), 0.99, deprel]]).map(
      ([head, probability, relation]) => ({
        head,
        probability,
        relations: [[relation, 1]],
      }),
    );
    return { confidence: heads[0].probability, heads, upos: [], xpos: [], feats: [], lemma: [] };
  });
  return { model, model_number: model, conllu: writeSentence(proposed), guesses };
}

export function recordOf(shown, fields = {}) {
  return {
    id: 1,
    version: 1,
    status: "new",
    split: "train",
    conllu: writeSentence(shown),
    project: 1,
    corpus: 1,
    corpus_name: "law",
    position: 1,
    several_roots: false,
    can_edit: true,
    source: "upload",
    given_arcs: [],
    answered_arcs: [],
    proposed_tags: [],
    annotated_columns: ["lemma", "upos", "xpos", "feats"],
    misc_rows: "",
    language: "en",
    sound: null,
    author: null,
    reshaped_version: 0,
    proposal: null,
    previous: null,
    following: null,
    ...fields,
  };
}

export const parsedRecord = (shown, rivals, model) =>
  recordOf(shown, { source: "parser", proposal: proposalOf(shown, rivals, model) });

/** A proposal whose tags are the parser's too. `guesses` gives some words' choices, by ID. */
export function taggedRecord(shown, guesses = {}) {
  const record = parsedRecord(shown);
  const words = record.proposal.guesses.map((guess, index) => ({
    ...guess,
    ...guesses[index + 1],
  }));
  return {
    ...record,
    proposed_tags: words.map(() => record.annotated_columns),
    proposal: { ...record.proposal, guesses: words },
  };
}

export const parsedState = (shown, rivals) => openState(parsedRecord(shown, rivals));

/** A linear congruential generator, so that a failing case can be run again. */
export function seeded(seed) {
  let value = Math.imul(seed + 1, 2654435761) >>> 0;
  const next = () => (value = (Math.imul(value, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (limit) => Math.floor(next() * limit);
  return { next, below, among: (items) => items[below(items.length)] };
}

/** A whole tree, most often with crossing arcs. */
export function randomTree(random, size, relations = ["obj", "nmod:poss", "cc", "acl:relcl:long"]) {
  const order = Array.from({ length: size }, (_, index) => [random.next(), index + 1])
    .sort()
    .map(([, id]) => id);
  const heads = new Map(order.map((id, index) => [id, index ? order[random.below(index)] : 0]));
  const items = order.map((_, index) => {
    const head = heads.get(index + 1);
    return `${"w".repeat(1 + random.below(6))}${index}/${head}/${head ? random.among(relations) : "root"}`;
  });
  return tree(items.join(" "));
}
