/** In the editor: precedents for the selected word, more cases like a correction, and search. */

import { register } from "../editor/extensions.js";
import { takeCells } from "../editor/retagging.js";
import { isReadOnly, selected, selectedIds, sentenceOf } from "../editor/state.js";
import { writeSentence } from "../editor/tree/conllu.js";
import { isWord, tokenAt, tokensById } from "../editor/tree/sentence.js";
import { part } from "../editor/view/parts.js";
import { messageOf, request, requestOnce } from "../js/api.js";
import { element } from "../js/dom.js";
import { patternFor } from "./selection.js";

/** @import {Editor} from "../editor/editor.js" */
/** @import {State} from "../editor/state.js" */
/**
 * @typedef {{annotation: string, count: number, is_current: boolean, address: string,
 *   cells: Record<string, string>}} Row
 */
/** @typedef {{title: string, total: number, rows: Row[]}} Group */
/** @typedef {{description: string, rule: string, count: number}} Similar */

const PAUSE_MS = 250;
const COMPARED = /** @type {const} */ (["lemma", "upos", "xpos", "feats", "head", "deprel"]);

const [alternatives, precedents] = [element("div"), element("div")];
const searchButton = element("button", { type: "button", "data-command": "search" });
const panel = element("div", { class: "precedents" }, alternatives, precedents, searchButton);
const offer = element("button", { type: "button", class: "more-like-this", hidden: true });

/**
 * Asks the server once the person pauses, and drops answers that a newer question has overtaken.
 * @param {string} endpoint
 */
function asker(endpoint) {
  let latest = 0;
  /** @param {State} state @param {object} more @returns {Promise<any[] | null>} */
  return async (state, more = {}) => {
    const turn = ++latest;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (turn !== latest) return null;
    const body = { conllu: writeSentence(state.sentence), word: state.selection, ...more };
    const { results } = await request("POST", `sentences/${state.record.id}/${endpoint}/`, body);
    return turn === latest ? results : null;
  };
}

const [askPrecedents, askSimilar] = [asker("precedents"), asker("similar")];

/** @param {Row} row @param {State} asked */
function useButton({ annotation, cells, is_current: isCurrent }, asked) {
  if (isCurrent || isReadOnly(asked) || !Object.keys(cells).length) return element("span");
  const use = () => {
    const { record, selection } = editor.state;
    // The panel shows the previous word's precedents until the new ones arrive.
    if (record.id === asked.record.id && selection === asked.selection)
      editor.edit((state) => takeCells(state, cells));
    editor.page.focus();
  };
  const attributes = {
    type: "button",
    class: "quiet",
    "aria-label": `Use ${annotation}`,
    onclick: use,
  };
  return element("button", attributes, "Use");
}

/** @param {Group} group @param {State} state */
function groupView({ title, total, rows }, state) {
  const lines = rows.map((row) =>
    element(
      "div",
      { class: "precedent" },
      element(
        "a",
        { href: row.address, target: "_blank", class: row.is_current && "current" },
        element("bdi", {}, row.annotation, row.is_current && " ✓"),
        element("progress", { value: row.count, max: total, "aria-hidden": "true" }),
        element("span", { class: "number" }, row.count.toLocaleString("en")),
      ),
      useButton(row, state),
    ),
  );
  return element("section", {}, element("h3", {}, title), ...lines);
}

/** @param {State} state */
async function showPrecedents(state) {
  searchButton.textContent = `Search for ${state.marked.length ? "the selected words" : "this word"}`;
  if (!panel.checkVisibility() || !isWord(selected(state))) return precedents.replaceChildren();
  try {
    /** @type {Group[] | null} */
    const groups = await askPrecedents(state);
    if (!groups) return;
    const found = groups.filter(({ total }) => total);
    const word = element("strong", { dir: "auto" }, selected(state).form);
    const where = found.length
      ? " in the approved training data"
      : " is in no other approved sentence.";
    precedents.replaceChildren(
      element("p", {}, word, where),
      ...found.map((group) => groupView(group, state)),
    );
  } catch (error) {
    precedents.replaceChildren(element("p", { class: "help" }, messageOf(error)));
  }
}

/** The sentence in the editor is left out, so that the batch cannot clash with its unsaved edits.
 * @param {Editor} editor @param {State} state @param {Similar} similar */
function preview(editor, { record }, { rule }) {
  const tab = open();
  return editor.attempt(async () => {
    try {
      const body = { rules: rule, other_than: record.id };
      const { id } = await requestOnce("POST", `projects/${record.project}/batches/`, body);
      (tab ?? window).location.assign(new URL(`/batches/${id}/`, location.href));
    } catch (error) {
      tab?.close();
      throw error;
    }
  });
}

/** @param {Editor} editor @param {State} state @param {Similar[]} cases */
function showOffer(editor, state, cases) {
  const buttons = cases.map((similar) => {
    const options = {
      type: "button",
      class: "link",
      onclick: () => preview(editor, state, similar),
    };
    return element(
      "p",
      {},
      element("button", options, `${similar.count} more`),
      `: ${similar.description}`,
    );
  });
  alternatives.replaceChildren(
    ...(cases.length ? [element("h3", {}, "Like your correction")] : []),
    ...buttons,
  );
  offer.hidden = !cases.length;
  if (!cases.length) return;
  offer.textContent = `${cases[0].count.toLocaleString("en")} more like this`;
  offer.title = `Preview the same correction elsewhere: ${cases[0].description}`;
  offer.onclick = () => preview(editor, state, cases[0]);
}

/** @type {State | undefined} */
let previous;

/** The offer stays until the next edit, so that it outlasts a save. @param {State} state @param {Editor} editor */
async function offerSimilar(state, editor) {
  const isEdit = previous?.record === state.record && previous.sentence !== state.sentence;
  previous = state;
  if (!isEdit) return;
  showOffer(editor, state, []);
  const [word, saved] = [
    selected(state),
    tokensById(sentenceOf(state.record)).get(state.selection),
  ];
  if (!isWord(word) || COMPARED.every((column) => saved?.[column] === word[column])) return;
  // It is an extra: while the server is out of reach, the editor itself says so.
  const cases = await askSimilar(state, { before: state.record.conllu }).catch(() => null);
  if (cases && editor.state.past.at(-1) === state.past.at(-1)) showOffer(editor, state, cases);
}

/** @param {Editor} editor */
function search({ state }) {
  const words = selectedIds(state).map((id) => tokenAt(state.sentence, id));
  open(
    `/projects/${state.record.project}/search/?${new URLSearchParams({ q: patternFor(words) })}`,
  );
}

const editor = await register({
  title: "Precedents",
  panel,
  commands: [
    { id: "search", title: "Search for the selected words", keys: ["/"], run: search },
    {
      id: "more-like-this",
      title: "Preview the last correction in other sentences",
      writes: true,
      applies: () => !offer.hidden,
      run: () => offer.click(),
    },
  ],
  onChange(state, host) {
    showPrecedents(state);
    offerSimilar(state, host);
  },
});

part("note").after(offer);
new IntersectionObserver(() => showPrecedents(editor.state)).observe(panel);
