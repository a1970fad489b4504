/** Writes the Grew pattern for some words of a sentence. */

/** @typedef {{id: string, form: string, lemma: string, upos: string, head: string, deprel: string}} Word */

const BLANK = "_";

/** @param {string} value */
const quoted = (value) => (/^[A-Za-z][A-Za-z0-9:]*$/.test(value) ? value : JSON.stringify(value));

/**
 * Their lemmas and tags, the arcs among them, and the order of those that no arc links.
 * @param {Word[]} words In the sentence's order.
 */
export function patternFor(words) {
  const names = new Map(
    words.map(({ id }, place) => [id, words.length > 1 ? `X${place + 1}` : "X"]),
  );
  const nodes = words.map(({ id, form, lemma, upos }) => {
    const word = lemma === BLANK ? `form=${quoted(form)}` : `lemma=${quoted(lemma)}`;
    return `${names.get(id)} [${word}${upos === BLANK ? "" : `, upos=${quoted(upos)}`}]`;
  });
  const arcs = words
    .filter(({ head }) => names.has(head))
    .map(({ id, head, deprel }) => `${names.get(head)} -[${quoted(deprel)}]-> ${names.get(id)}`);
  const order = words.slice(1).flatMap((word, place) => {
    const previous = words[place];
    if (word.head === previous.id || previous.head === word.id) return [];
    const sign = Number(word.id) - Number(previous.id) === 1 ? "<" : "<<";
    return [`${names.get(previous.id)} ${sign} ${names.get(word.id)}`];
  });
  return `pattern { ${[...nodes, ...arcs, ...order].join("; ")} }`;
}
