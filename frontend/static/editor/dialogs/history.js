/** Who changed what: any version against any other, and the way back to one. */

import { element } from "../../js/dom.js";
import { drawComparison } from "../comparison.js";
import { paint, shape } from "../drawing/shapes.js";
import { commit, isDirty, noting, sentenceOf } from "../state.js";
import { readSentence, writeSentence } from "../tree/conllu.js";
import { changedIds, differences } from "../tree/differences.js";
import { COLUMN_NAMES, tokensById } from "../tree/sentence.js";
import { spelledText } from "../tree/spacing.js";
import { button, openModal } from "./modal.js";

/** @import {Editor} from "../editor.js" */
/** @import {Revision} from "../records.js" */
/** @import {State} from "../state.js" */
/** @import {Column, Sentence, Token} from "../tree/sentence.js" */
/** @typedef {{name: string, conllu: string, reshapedSince?: boolean}} Version */

/** @type {Record<string, string>} */
const DEEDS = {
  upload: "Uploaded",
  draft: "Draft",
  approval: "Approved",
  split: "Split",
  merge: "Merged",
  returned: "Sent back",
  review: "Reviewed",
  batch: "Changed",
  undo: "Undone",
};

/** @param {Editor} editor */
export async function showHistory(editor) {
  const { id } = editor.state.record;
  const revisions = [];
  for (let path = `sentences/${id}/history/`; path;) {
    const page = await editor.session.request("GET", path);
    revisions.push(...page.results);
    path = page.next?.split("/api/v1/")[1];
  }
  if (editor.state.record.id !== id) return;
  if (revisions.length) openHistory(editor, versionsOf(editor.state, revisions));
  else editor.update((state) => noting(state, "The history is hidden during double annotation."));
}

/**
 * Newest first, each proposal under the revision that started from it.
 * @param {State} state
 * @param {Revision[]} revisions
 * @returns {Version[]}
 */
function versionsOf(state, revisions) {
  const lastReshaping = revisions.findIndex(
    ({ kind, sentence }) => sentence === state.record.id && ["split", "merge"].includes(kind),
  );
  /** @type {Version[]} */
  const versions = revisions.flatMap(
    ({ kind, status, author, created, conllu, proposal, sentence, note }, index) => {
      const reshapedSince = lastReshaping >= 0 && index > lastReshaping;
      const when = new Date(created).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const whose = sentence === state.record.id ? "" : " (a sentence that this one came from)";
      const own = {
        name: `${DEEDS[kind] ?? `Marked ${status}`}${author ? ` by ${author}` : ""}, ${when}${whose}${note ? `: ${note}` : ""}`,
        conllu,
        reshapedSince,
      };
      return proposal
        ? [own, { name: `The parser’s proposal before ${when}`, conllu: proposal, reshapedSince }]
        : [own];
    },
  );
  if (state.proposal && !versions.some(({ conllu }) => conllu === state.proposal?.conllu)) {
    const proposed = {
      name: `Model ${state.proposal.model_number}’s proposal`,
      conllu: state.proposal.conllu,
    };
    versions.splice(state.record.source === "parser" ? 0 : 1, 0, proposed);
  }
  if (isDirty(state))
    versions.unshift({ name: "Your unsaved changes", conllu: writeSentence(state.sentence) });
  return versions;
}

/** @param {Editor} editor @param {Version[]} versions */
function openHistory(editor, versions) {
  const [shown, against] = [{ size: "12" }, {}].map((attributes) => {
    const options = versions.map(({ name }) => element("option", {}, name));
    return element("select", attributes, ...options);
  });
  const [drawing, changes] = [element("div", {}), element("div", { class: "changes" })];
  const compare = () => {
    const [version, other] = [versions[shown.selectedIndex], versions[against.selectedIndex]];
    drawComparison(drawing, version.conllu, other.conllu, {
      names: ["this version", "the one compared"],
    });
    paint(changes, [changeTable(readSentence(other.conllu), readSentence(version.conllu))]);
  };
  const show = () => {
    against.selectedIndex = Math.min(shown.selectedIndex + 1, versions.length - 1);
    compare();
  };
  shown.addEventListener("change", show);
  against.addEventListener("change", compare);
  openModal(editor, "History", "history", (close) => {
    const restoring = () => {
      close();
      editor.edit((state) => restore(state, versions[shown.selectedIndex]));
    };
    return [
      element("label", { class: "versions" }, "Version", shown),
      element("section", {}, element("label", {}, "Compared with", against), drawing, changes),
      element("footer", {}, button("Restore this version", restoring, "primary")),
    ];
  });
  shown.selectedIndex = 0;
  shown.focus();
  show();
}

/** @param {State} state @param {Version} version */
function restore(state, { conllu, reshapedSince }) {
  const sentence = readSentence(conllu);
  const restored = commit(state, sentence, { moved: changedIds(state.sentence, sentence) });
  if (reshapedSince && spelledText(sentence) !== spelledText(sentenceOf(state.record))) {
    return noting(
      restored,
      "That version is from before a split or merge, so saving it would repeat or drop text in the corpus. Undo, and merge or split the sentence back first.",
      true,
    );
  }
  return noting(
    restored,
    "That version is now in the editor. Approve it or save it as a draft to keep it.",
  );
}

/** @param {Sentence} sentence @param {Token} token @param {Column} column */
function cellText(sentence, token, column) {
  const head = column === "head" && tokensById(sentence).get(token.head);
  return head ? `${head.id} ${head.form}` : token[column];
}

/** @param {Sentence} from @param {Sentence} to */
function changeTable(from, to) {
  const rows = differences(from, to).flatMap(({ before, after, columns }) => {
    const word = `${(after ?? before)?.id} ${(after ?? before)?.form}`;
    if (!before || !after)
      return [[word, after ? "Added" : "Removed", before?.form ?? "", after?.form ?? ""]];
    return columns.map((column) => [
      word,
      COLUMN_NAMES[column],
      cellText(from, before, column),
      cellText(to, after, column),
    ]);
  });
  const [lost, gained] = [
    [from, to],
    [to, from],
  ].map(([a, b]) => a.comments.filter((line) => !b.comments.includes(line)).join("\n"));
  if (lost || gained) rows.push(["", "Comments", lost, gained]);
  if (!rows.length) return shape("p", { class: "muted" }, "The two are the same.");
  const headings = ["Word", "What", "Compared", "This version"].map((text) =>
    shape("th", { scope: "col" }, text),
  );
  return shape("table", {}, [
    shape("thead", {}, [shape("tr", {}, headings)]),
    shape(
      "tbody",
      {},
      rows.map((cells) =>
        shape(
          "tr",
          {},
          cells.map((text) => shape("td", {}, text)),
        ),
      ),
    ),
  ]);
}
