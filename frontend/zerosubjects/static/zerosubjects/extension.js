/** In the editor: shows the verbs marked as having a zero subject, and overrules with one key. */

import { changing, onWord } from "../editor/commands/command.js";
import { register } from "../editor/extensions.js";
import { commit, noting, selected } from "../editor/state.js";
import { wordsOf } from "../editor/tree/sentence.js";
import { isOverruled, markOf, overrule, withdraw } from "./overruling.js";

/** @import {State} from "../editor/state.js" */

/** @param {State} state */
function overruleSelected(state) {
  const next = commit(state, overrule(state.sentence, state.selection));
  const verb = selected(next);
  return noting(next, `“${verb.form}” has ${markOf(verb) ? "a zero" : "an expressed"} subject.`);
}

/** @param {State} state */
function withdrawSelected(state) {
  const next = commit(state, withdraw(state.sentence, state.selection));
  return noting(next, `The tree says again whether “${selected(next).form}” has a subject.`);
}

await register({
  title: "Zero subjects",
  commands: [
    {
      id: "zero-subject",
      title: "Overrule whether its subject is zero",
      keys: ["o"],
      writes: true,
      applies: onWord,
      run: changing(overruleSelected),
    },
    {
      id: "zero-subject-withdraw",
      title: "Take the overruling back",
      keys: ["Shift+o"],
      writes: true,
      applies: (state) => isOverruled(selected(state)),
      run: changing(withdrawSelected),
    },
  ],
  marks: ({ sentence }) =>
    Object.fromEntries(
      wordsOf(sentence)
        .filter(markOf)
        .map(({ id }) => [id, "zero-subject"]),
    ),
});
