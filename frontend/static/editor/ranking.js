/** Orders the choices of a type-ahead list by how well they fit what was typed. */

/**
 * @typedef {object} Option
 * @property {string} value
 * @property {string} [description]
 * @property {string} [aside] Shown at the far end: a probability, or a key.
 * @property {boolean} [current]
 * @property {string} [key] In a numbered list, its key if that is not its row's digit.
 */

/**
 * Lower is better, and Infinity is no match.
 * @param {Option} option
 * @param {string} typed
 */
function distance({ value, description = "" }, typed) {
  const [name, query] = [value.toLowerCase(), typed.toLowerCase()];
  const parts = query.split(/\s+/);
  const words = name.split(/[:=| ]/);
  const tests = [
    value === typed,
    name === query,
    name.startsWith(query),
    parts.every((part) => words.some((word) => word.startsWith(part))),
    parts.every((part) => name.includes(part)),
    parts.every((part) => `${name} ${description.toLowerCase()}`.includes(part)),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

/**
 * The options that match, the best first. Equal matches keep their order, except that the present
 * value gives way, since people type in order to change it.
 * @template {Option} O
 * @param {O[]} options
 * @param {string} typed
 */
export function ranked(options, typed) {
  if (!typed) return options;
  return options
    .map((option) => ({ option, distance: distance(option, typed) + (option.current ? 0.5 : 0) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ option }) => option);
}

/** @param {number} probability */
export const percent = (probability) =>
  probability < 0.005 ? "<1%" : `${Math.round(100 * probability)}%`;

/**
 * The parser's guesses, then the project's other labels by how often they are used.
 * @param {[string, number][]} guessed
 * @param {import("./records.js").Label[]} labels
 * @param {string[]} current
 * @returns {Option[]}
 */
export function labelOptions(guessed, labels, current) {
  const probabilities = new Map(guessed);
  const descriptions = new Map(labels.map(({ value, description }) => [value, description]));
  const byUse = labels.toSorted((a, b) => b.count - a.count).map(({ value }) => value);
  return [...new Set([...current, ...probabilities.keys(), ...byUse])].map((value) => {
    const probability = probabilities.get(value);
    const aside = probability === undefined ? "" : percent(probability);
    return { value, description: descriptions.get(value), aside, current: current.includes(value) };
  });
}
