/**
 * Edits sentences at random with the editor's own functions, for tests/treebank/test_valid_edits.py.
 * Standard input is `{sentences, edits, complete}` as JSON, and the output is the edited sentences.
 */

import { readFileSync } from "node:fs";

import { attach } from "../../frontend/static/editor/tree/arcs.js";
import { readSentence, writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { addEnhancedArc } from "../../frontend/static/editor/tree/graph.js";
import * as multiword from "../../frontend/static/editor/tree/multiword.js";
import { EditError, nodesOf, wordsOf } from "../../frontend/static/editor/tree/sentence.js";
import * as words from "../../frontend/static/editor/tree/words.js";
import { seeded } from "./samples.js";

const UD = { severalRoots: false, rootRelation: "root" };

function editedOnce(sentence, random) {
  const [id, other] = [0, 0].map(() => random.among(wordsOf(sentence)).id);
  const node = random.among(nodesOf(sentence)).id;
  const edits = [
    () => words.insertWord(sentence, `${id - random.below(2)}`, "new"),
    () => words.deleteNode(sentence, node),
    () => words.deleteNode(sentence, id),
    () => words.splitWord(sentence, id, ["p", "q", "r"].slice(random.below(2))),
    () => words.joinWords(sentence, id),
    () => words.joinWords(sentence, id),
    () => words.insertEmptyNode(sentence, node, "_"),
    () => attach(sentence, id, random.among([other, "0"]), UD).sentence,
    () => addEnhancedArc(sentence, id, { head: node, relation: "dep" }),
    () => multiword.setMultiword(sentence, id, "pq", ["p", "q"]),
    () => multiword.groupWithNext(sentence, id),
    () => multiword.dissolveMultiword(sentence, id),
  ];
  try {
    return random.among(edits)();
  } catch (error) {
    if (error instanceof EditError) return sentence;
    throw error;
  }
}

/** What a person does last: attach the loose words, and fill the blank relations and tags. */
function completed(sentence) {
  for (const { id } of wordsOf(sentence)) {
    const word = () => wordsOf(sentence)[id - 1];
    const root = wordsOf(sentence).find(({ head }) => head === "0");
    if (word().head === "_") sentence = attach(sentence, id, root?.id ?? "0", UD).sentence;
    if (word().deprel === "_") sentence = words.setCell(sentence, id, "deprel", "dep");
    if (word().upos === "_") sentence = words.setCell(sentence, id, "upos", "X");
  }
  return sentence;
}

const { sentences, edits, complete } = JSON.parse(readFileSync(0, "utf8"));
const edited = sentences.map((text, index) => {
  const random = seeded(2 * index + Number(complete));
  let sentence = readSentence(text);
  for (let left = random.below(edits + 1); left; left--) sentence = editedOnce(sentence, random);
  return writeSentence(complete ? completed(sentence) : sentence);
});
process.stdout.write(JSON.stringify(edited));
