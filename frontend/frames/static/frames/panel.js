/** Draws a sentence's frames and the suggested ones, in the editor's side panel. */

import { isReadOnly } from "../editor/state.js";
import { spanOf } from "../editor/tree/sentence.js";
import { hasSpaceAfter, surfaceTokens } from "../editor/tree/spacing.js";
import { element } from "../js/dom.js";
import { ABSENCES } from "./commands.js";
import { elementOf, extentOf } from "./layer.js";

/** @import {Framing, Suggestion} from "./commands.js" */
/** @import {Sentence} from "../editor/tree/sentence.js" */
/** @import {Frame} from "./layer.js" */

const OFFERED = [
  "frame",
  "frame-subtree",
  "frame-span",
  "frame-unexpressed",
  "frame-remove",
  "frame-next",
];

/** @param {Framing} framing */
export function drawFrames(framing) {
  const { editor, frames, suggestions } = framing;
  const offer = (/** @type {string} */ id) =>
    editor.applies(id) &&
    element(
      "button",
      { type: "button", class: "quiet", onclick: () => editor.run(id) },
      editor.command(id).title,
      ...editor.keyCaps(id).map((cap) => element("kbd", {}, cap)),
    );
  const empty = element(
    "p",
    { class: "muted" },
    "This sentence has no frames. Start with the word that triggers one.",
  );
  return [
    ...(frames.length || suggestions.length ? [] : [empty]),
    ...frames.map((frame) => drawFrame(framing, frame)),
    ...suggestions.map((suggestion) => drawSuggestion(framing, suggestion)),
    element("div", { class: "frame-commands" }, ...OFFERED.map(offer)),
  ];
}

/** @param {Framing} framing @param {Frame} frame */
function drawFrame(framing, frame) {
  const { state } = framing.editor;
  const isCurrent = frame === framing.current;
  const isOpen = isCurrent && !isReadOnly(state);
  const remover = (/** @type {string | undefined} */ name) =>
    isOpen &&
    button(framing, "✕", () => framing.remove(frame, name), `Remove ${name ?? "the frame"}`);
  const rows = framing.elementTypes(frame).flatMap(({ name, core, definition }) => {
    const text = elementText(state.sentence, frame, name);
    if (!text && !(core && isOpen)) return [];
    const missing = button(
      framing,
      "Unexpressed…",
      () => framing.pickUnexpressed(name),
      `Mark ${name} as unexpressed`,
    );
    const filler = element(
      "span",
      { dir: "auto", class: text ? null : "muted" },
      text || "missing",
    );
    return [
      element("dt", { title: definition }, name),
      element("dd", {}, filler, text ? remover(name) : missing),
    ];
  });
  const title = frame.name
    ? `${frame.name}: ${spelled(state.sentence, frame.trigger)}`
    : "Elements without a trigger";
  const advice = "Select the trigger and pick its frame, or merge the sentences again.";
  return element(
    "div",
    { class: "frame", "aria-current": isCurrent && "true", "data-frame": frame.name },
    element(
      "header",
      {},
      button(framing, title, () => framing.choose(frame)),
      remover(undefined),
    ),
    !frame.name && element("p", { class: "flag" }, advice),
    element("dl", {}, ...rows),
  );
}

/** @param {Framing} framing @param {Suggestion} suggestion */
function drawSuggestion(framing, suggestion) {
  const { frame, confidence } = suggestion;
  const { sentence } = framing.editor.state;
  const rows = frame.elements.flatMap(({ name }) => [
    element("dt", {}, name),
    element("dd", { dir: "auto" }, elementText(sentence, frame, name)),
  ]);
  const chance = confidence === null ? "" : `, ${Math.round(100 * confidence)}%`;
  const take = button(
    framing,
    "Take it",
    () => framing.take(suggestion),
    `Take the suggestion of ${frame.name}`,
  );
  if (suggestion === framing.suggestions[0])
    take.append(...framing.editor.keyCaps("frame-take").map((cap) => element("kbd", {}, cap)));
  return element(
    "div",
    { class: "frame suggested" },
    element("header", {}, element("span", { class: "flag" }, `Suggested${chance}`), take),
    element("b", { dir: "auto" }, `${frame.name}: ${spelled(sentence, frame.trigger)}`),
    element("dl", {}, ...rows),
  );
}

/**
 * The keys go back to the tree, since the panel is drawn anew.
 * @param {Framing} framing @param {string} text @param {() => void} action @param {string} [label]
 */
function button({ editor }, text, action, label) {
  const onclick = () => {
    editor.page.focus();
    editor.attempt(action);
  };
  return element(
    "button",
    {
      type: "button",
      class: "quiet",
      title: label,
      "aria-label": text.length > 1 ? null : label,
      onclick,
    },
    text,
  );
}

/** @param {Sentence} sentence @param {Frame} frame @param {string} name */
function elementText(sentence, frame, name) {
  const found = elementOf(frame, name);
  const absence =
    found.unexpressed && `unexpressed: ${ABSENCES.get(found.unexpressed) ?? found.unexpressed}`;
  return spelled(sentence, extentOf(sentence, frame, found)) || absence;
}

/**
 * As written, with an ellipsis for each gap.
 * @param {Sentence} sentence @param {number[]} ids
 */
function spelled(sentence, ids) {
  const pieces = surfaceTokens(sentence).map((token) => {
    const { first, last } = spanOf(token);
    const isChosen = ids.some((id) => first <= id && id <= last);
    return isChosen ? token.form + (hasSpaceAfter(token) ? " " : "") : "\n";
  });
  const runs = pieces.join("").split("\n").filter(Boolean);
  return runs.map((run) => run.trim()).join(" … ");
}
