/** The sentence as running text between its neighbours. Its words can be picked as in the tree. */

import { shortened } from "../drawing/cell-text.js";
import { classes, shape } from "../drawing/shapes.js";
import { hintsOf } from "../hints.js";
import { addressOf } from "../records.js";
import { spanOf } from "../tree/sentence.js";
import { hasSpaceAfter, isRightToLeft, surfaceTokens } from "../tree/spacing.js";
import { marksOf } from "./marks.js";

/** @import {Neighbour} from "../records.js" */
/** @import {State} from "../state.js" */

const CONTEXT_LENGTH = 140;

/** @param {Neighbour | null} neighbour @param {(text: string) => string} cut */
const drawNeighbour = (neighbour, cut) =>
  shape("span", { class: "neighbour" }, [
    neighbour &&
      shape(
        "a",
        { href: addressOf(neighbour.id), "data-visit": neighbour.id, tabindex: -1 },
        cut(neighbour.text),
      ),
  ]);

/** @param {string} text */
const ending = (text) =>
  [...text].length > CONTEXT_LENGTH ? `…${[...text].slice(-CONTEXT_LENGTH).join("")}` : text;

/** @param {State} state */
export function drawPassage(state) {
  const [marks, hints] = [marksOf(state), hintsOf(state)];
  const tokens = surfaceTokens(state.sentence).flatMap((token) => {
    const { first, last } = spanOf(token);
    const ids = Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`);
    const any = (/** @type {"selected" | "head"} */ name) => ids.some((id) => marks.word(id)[name]);
    const attributes = {
      class: classes("token", {
        ...Object.assign({}, ...ids.map(marks.addedTo)),
        selected: any("selected"),
        head: any("head"),
      }),
      "data-mention": ids[0],
      "data-letters": ids.flatMap((id) => hints.get(id) ?? []).join(" ") || null,
    };
    return [
      shape("span", attributes, token.form),
      shape("span", {}, hasSpaceAfter(token) ? " " : ""),
    ];
  });
  const { previous, following } = state.record;
  return [
    shape("p", { dir: isRightToLeft(state.sentence) ? "rtl" : "ltr" }, [
      drawNeighbour(previous, ending),
      shape("span", { class: "current" }, tokens),
      drawNeighbour(following, (text) => shortened(text, CONTEXT_LENGTH)),
    ]),
  ];
}

/**
 * Bring the selected word's line to the middle, by whole lines.
 * @param {HTMLElement} frame
 */
export function scrollToSelection(frame) {
  const token = /** @type {HTMLElement | null} */ (frame.querySelector(".selected"));
  if (!token) return;
  const lineHeight = parseFloat(getComputedStyle(token).lineHeight);
  const linesAbove = Math.floor(frame.clientHeight / lineHeight / 2);
  frame.scrollTop = (Math.floor(token.offsetTop / lineHeight) - linesAbove) * lineHeight;
}
