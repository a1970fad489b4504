/** The CSS classes of each word, arc and cell (selected, doubtful, changed and so on), for all views. */

import { isMiscRow, valueIn } from "../rows.js";
import {
  doubtfulIds,
  doubtfulTags,
  problemsOf,
  selected,
  sentenceOf,
  unsavedCells,
} from "../state.js";
import { BLANK, isWord, remembered, tokensById } from "../tree/sentence.js";

/** @import {State} from "../state.js" */
/** @import {Problem} from "../tree/problems.js" */

/**
 * Other features' classes for words.
 * @type {((state: State) => Record<string, string>)[]}
 */
export const addedMarks = [];

export const marksOf = remembered((/** @type {State} */ state) => {
  const tokens = tokensById(state.sentence);
  const [doubtful, unsaved, moved] = [
    doubtfulIds(state),
    unsavedCells(state),
    new Set(state.moved),
  ];
  /** @type {Map<string | null, Problem[]>} */
  const problems = new Map();
  for (const problem of problemsOf(state)) {
    // A word without a head has its own dotted look, so an unparsed sentence is not all red.
    const isLoose =
      problem.severity === "incomplete" && tokens.get(problem.word ?? "")?.head === BLANK;
    if (!isLoose) problems.set(problem.word, [...(problems.get(problem.word) ?? []), problem]);
  }
  const { head } = selected(state);
  const added = addedMarks.map((marks) => marks(state));
  /** @param {string} id */
  const addedTo = (id) =>
    Object.fromEntries(added.flatMap((names) => (names[id] ? [[names[id], true]] : [])));
  const [saved, previous] = [
    sentenceOf(state.record),
    state.past.at(-1)?.sentence ?? state.sentence,
  ].map(tokensById);
  /** @param {string} id */
  const word = (id) => {
    const token = tokens.get(id);
    return {
      ...addedTo(id),
      selected: id === state.selection || state.marked.includes(id),
      head: id === head && !state.picking,
      target: id === state.picking?.target && id !== state.selection,
      loose: token && isWord(token) && token.head === BLANK,
      doubtful: doubtful.has(id) || doubtfulTags(state).has(id),
      changed: unsaved.has(id),
      moved: moved.has(id),
      wrong: problems.get(id)?.some(({ severity }) => severity !== "warning"),
    };
  };
  return {
    addedTo,
    word,
    /** @param {string} id */
    arc: (id) => {
      const [now, before] = [tokens.get(id), previous.get(id)];
      return {
        ...word(id),
        doubtful: doubtful.has(id),
        changed: unsaved.get(id)?.some((column) => column === "head" || column === "deprel"),
        moved: moved.has(id) && (now?.head !== before?.head || now?.deprel !== before?.deprel),
      };
    },
    /** @param {string} id @param {string} name A column or a row. */
    cell: (id, name) => {
      const [now, before] = [tokens.get(id), saved.get(id)];
      const isArc = name === "head" || name === "deprel";
      const changed = isMiscRow(name)
        ? unsaved.get(id)?.includes("misc") &&
          now &&
          (!before || valueIn(now, name) !== valueIn(before, name))
        : unsaved.get(id)?.includes(name);
      return {
        doubtful: isArc
          ? doubtful.has(id)
          : doubtfulTags(state)
              .get(id)
              ?.some((column) => column === name),
        changed,
      };
    },
    /** @param {string} id */
    problem: (id) =>
      problems
        .get(id)
        ?.map(({ message }) => message)
        .join("\n"),
  };
});
