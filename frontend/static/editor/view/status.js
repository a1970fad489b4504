/** The status lines: what to do next, which model made the tree, and whether it is saved. */

import { classes, shape } from "../drawing/shapes.js";
import { addressOf } from "../records.js";
import { rowName, rowsOf, valueIn } from "../rows.js";
import { doubtfulIds, doubtfulTags, isDirty, isReadOnly, selected } from "../state.js";
import { BLANK, wordsOf } from "../tree/sentence.js";
import { headName } from "./inspector.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} command @param {string} text @param {string} kind */
export const commandButton = (command, text, kind = "quiet") =>
  shape("button", { type: "button", class: kind, "data-command": command }, text);

/** @param {State} state */
function guidance(state) {
  const { picking, settings } = state;
  const word = `“\u2068${selected(state).form}\u2069”`;
  if (picking?.purpose === "goto") return "Type the letters of the word to go to. Esc cancels.";
  if (isReadOnly(state)) return "You may view this project, but not change it.";
  if (picking?.letters === null)
    return `Now click the head of ${word}. Esc, or a click on the background, cancels.`;
  if (picking)
    return `Type the letters of the head of ${word}, or 0 for the root, or click it. Esc cancels.`;
  if (settings.view === "text")
    return "Click the text to edit it. Spaces can stand for tabs. Esc gives the keys back to the editor.";
  if (settings.view === "table") return "Click a cell to change it.";
  return "Click a word and then its head, or drag it there. Click a label or a tag to change it.";
}

/** @param {Editor} editor */
export function drawGuidance({ state }) {
  const note = state.typing?.error ? { text: state.typing.error, isError: true } : state.note;
  const kind = classes("guidance", { error: note?.isError, noted: note || state.picking });
  const signIn = `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
  return [
    shape("p", { class: kind }, [
      shape("span", {}, note?.text ?? guidance(state)),
      state.note?.isSignedOut && shape("a", { href: signIn }, "Sign in again"),
    ]),
  ];
}

/** @param {State} state */
function origin({ record, proposal, newer, model }) {
  if (record.source === "person") return `Saved by ${record.author ?? "a former member"}`;
  if (record.source === "parser")
    return newer && model !== proposal?.model
      ? "Parsed by an earlier model"
      : `Parsed by model ${proposal?.model_number}`;
  if (!/^\d+\t(?:[^\t]*\t){5}\d/m.test(record.conllu)) return "Not parsed yet";
  return proposal ? `As uploaded, checked by model ${proposal.model_number}` : "As uploaded";
}

/** @param {Editor} editor */
export function drawModel({ state, status }) {
  const { record, newer, proposal } = state;
  const { serving, learning, sentences_needed: needed, workers = true, notice } = status ?? {};
  const offer = newer?.proposal && `Model ${newer.proposal.model_number} is ready: use its tree`;
  let news = "";
  if (!workers) news = "No worker is running, so the parser is not learning";
  else if (learning) news = "Learning…";
  else if (needed) news = `${counted(needed, "more approval")} until the first model`;
  else if (serving && !offer && serving.id !== proposal?.model)
    news = `Model ${serving.number} is serving`;
  else if (notice) news = "Small parser: why?";
  return [
    shape("span", {}, origin(state)),
    record.answered_arcs.length > 0 &&
      shape("span", {}, `${counted(record.answered_arcs.length, "arc")} from answers to questions`),
    offer && commandButton("newer", offer, "quiet offer"),
    news &&
      shape("a", { href: `/projects/${record.project}/accuracy/`, title: notice || null }, news),
  ].filter((drawn) => !!drawn);
}

/** @param {Editor} editor */
export function drawSaving({ state, status, session }) {
  const { lastDone, outbox, work } = session;
  const doubts = new Set([...doubtfulIds(state), ...doubtfulTags(state).keys()]).size;
  const loose = wordsOf(state.sentence).filter(({ head }) => head === BLANK).length;
  const waiting = outbox.waiting().map(({ id }) => id);
  const elsewhere = work
    .sentenceIds()
    .filter((id) => id !== state.record.id && !waiting.includes(id)).length;
  const saving = waiting.length ? "Saving…" : isDirty(state) ? "Unsaved changes" : "";
  return [
    saving && shape("span", {}, saving),
    elsewhere &&
      commandButton("unsaved", `Unsaved work in ${counted(elsewhere, "other sentence")}`),
    lastDone &&
      lastDone.id !== state.record.id &&
      !waiting.includes(lastDone.id) &&
      shape("a", { href: addressOf(lastDone.id), "data-visit": lastDone.id }, lastDone.text),
    loose && commandButton("next-doubt", `${loose} to attach`),
    doubts && commandButton("next-doubt", counted(doubts, "doubt"), "quiet doubts"),
    status && shape("span", {}, `${status.approved} approved, ${status.to_correct} to go`),
  ].filter((drawn) => typeof drawn === "object" && drawn !== null);
}

/**
 * For screen readers.
 * @param {State} state
 */
export function describeSelection(state) {
  const { id, form, head, deprel } = selected(state);
  const arc = head === BLANK ? "not attached" : `${deprel} of ${headName(state, head)}`;
  const doubts = doubtfulTags(state).get(id) ?? [];
  const cells = rowsOf(state).map((row) => {
    const value = valueIn(selected(state), row);
    const text = value === BLANK ? `no ${rowName(row)}` : value.replaceAll("|", " ");
    return doubts.some((column) => column === row) ? `${text} (doubtful)` : text;
  });
  const doubt = doubtfulIds(state).has(id) ? ["doubtful"] : [];
  return [`Word ${id}`, form, ...cells, arc, ...doubt].join(", ");
}
