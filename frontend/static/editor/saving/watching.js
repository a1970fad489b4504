/** Keeps up with the server while the person works: validation, new models, waiting saves. */

import { hearOfParse } from "../rebasing.js";
import { isDirty, withSettings } from "../state.js";
import { readSentence, writeSentence } from "../tree/conllu.js";
import { hasGraph } from "../tree/graph.js";
import { findProblems } from "../tree/problems.js";
import { BLANK } from "../tree/sentence.js";
import { withDerivedArcs } from "./derived-arcs.js";

/** @import {Editor} from "../editor.js" */
/** @import {Problem} from "../tree/problems.js" */
/** @import {Sentence} from "../tree/sentence.js" */

const CHECK_DELAY_MS = 250;
const POLL_MS = 4000;
/** In approved sentences, and how long such a project's labels are used without asking again. */
const [LARGE_PROJECT, LARGE_INVENTORY_MS] = [2000, 300_000];

/**
 * Returns a function to call after each edit. It has the server validate the latest tree, and shows
 * the enhanced arcs that the server derives from it.
 * @param {Editor} editor
 */
export function validator(editor) {
  let timer = 0;
  /** @type {Sentence | null} What the last answer made of the tree. It needs no second check. */
  let answered = null;
  const check = async () => {
    const { record, sentence } = editor.state;
    const isAnswered = sentence === answered;
    answered = null;
    if (isAnswered) return;
    const conllu = writeSentence(sentence);
    const graphFrom = isDirty(editor.state) ? sentence.graphFrom : undefined;
    const answer = await editor.session
      .request("POST", `sentences/${record.id}/check/`, { conllu, graph_from: graphFrom })
      .catch(() => null);
    if (!answer || writeSentence(editor.state.sentence) !== conllu) return;
    if (graphFrom && !editor.state.typing && hasGraph(readSentence(answer.conllu))) {
      const derived = (answered = withDerivedArcs(editor.state.sentence, answer.conllu));
      editor.update((state) => ({ ...state, sentence: derived }));
    }
    const known = new Set(
      findProblems(sentence, record.several_roots).map(({ message }) => message),
    );
    const warnings = /** @type {Problem[]} */ (answer.problems).filter(
      ({ severity, message }) => severity === "warning" && !known.has(message),
    );
    if (JSON.stringify(warnings) === JSON.stringify(editor.state.warnings)) return;
    editor.update((state) => ({ ...state, warnings }));
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_DELAY_MS);
  };
}

/** @type {{at: number, model: number | undefined}} */
let inventoryLoaded = { at: 0, model: undefined };

/** @param {Editor} editor */
export async function watchProject(editor) {
  // A failed poll needs no message: the next one follows, and a save that fails says so itself.
  await editor.session.flush();
  if (!document.hidden) await poll(editor).catch(() => null);
  setTimeout(() => watchProject(editor), POLL_MS);
}

/** @param {Editor} editor */
async function poll(editor) {
  const { request, queue } = editor.session;
  editor.status = await request("GET", `projects/${editor.state.record.project}/status/`);
  editor.redraw();
  const serving = editor.status?.serving?.id;
  if (!editor.inventory.deprel.length || isInventoryDue(editor.status)) await loadInventory(editor);
  const { record, newer, proposal } = editor.state;
  if (!serving) return;
  const upcoming = queue.peek(record.id);
  if (upcoming && upcoming.source !== "person" && upcoming.proposal?.model !== serving)
    await queue.prefetch(record.id);
  if (record.status === "new" && (newer?.proposal ?? proposal)?.model !== serving) {
    const fresh = await request("GET", `sentences/${record.id}/`);
    editor.update((state) => hearOfParse(state, fresh));
  }
}

/**
 * A new model means new approvals, and so perhaps new labels. In a large project those are rare,
 * and counting is slow.
 * @param {Editor["status"]} status
 */
function isInventoryDue(status) {
  const isLarge = (status?.approved ?? 0) > LARGE_PROJECT;
  const isRecent = performance.now() - inventoryLoaded.at < LARGE_INVENTORY_MS;
  return status?.serving?.id !== inventoryLoaded.model && !(isLarge && isRecent);
}

/** @param {Editor} editor */
async function loadInventory(editor) {
  editor.inventory = await editor.session.request(
    "GET",
    `projects/${editor.state.record.project}/inventory/`,
  );
  inventoryLoaded = { at: performance.now(), model: editor.status?.serving?.id };
  editor.onInventory?.();
  editor.onInventory = null;
  const { scheme, deprel } = editor.inventory;
  const ownRoot = deprel.find(({ value }) => value.toLowerCase() === "root")?.value ?? BLANK;
  editor.update((state) =>
    withSettings(state, { rootRelation: scheme === "ud" ? "root" : ownRoot }),
  );
}
