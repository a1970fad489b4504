/** Draws the lines of a concordance. */

import { element } from "../js/dom.js";

/**
 * @typedef {object} Line
 * @property {{id: number, document: string, name: string}} source
 * @property {{text: string, marked: boolean}[]} pieces
 */

/** @param {Line[]} lines @param {Record<string, string>[]} captures For each line. */
export function drawLines(lines, captures = []) {
  const items = lines.map(({ source, pieces }, index) =>
    element(
      "li",
      {},
      element(
        "div",
        { dir: "auto" },
        ...pieces.map(({ text, marked }) => (marked ? element("mark", {}, text) : text)),
      ),
      ...Object.entries(captures[index] ?? {}).map(([name, text]) =>
        element(
          "div",
          {},
          element("span", { class: "help" }, `${name} `),
          element("b", { dir: "auto" }, text),
        ),
      ),
      element(
        "a",
        { class: "source", href: `/sentences/${source.id}/` },
        `${source.document} · ${source.name}`,
      ),
    ),
  );
  return element("ol", { class: "lines" }, ...items);
}

/** @param {number} count @param {string} one @param {string} several */
export const counted = (count, one, several) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : several}`;
