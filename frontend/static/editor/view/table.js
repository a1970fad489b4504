/** The sentence as a table, a row for each line. A click on a cell edits it. */

import { classes, shape } from "../drawing/shapes.js";
import { hintsOf } from "../hints.js";
import { BLANK, COLUMNS, COLUMN_NAMES, isMultiword, spanOf } from "../tree/sentence.js";
import { headName } from "./inspector.js";
import { marksOf } from "./marks.js";

/** @import {State} from "../state.js" */
/** @import {Token} from "../tree/sentence.js" */

/** @param {State} state */
export function drawTable(state) {
  const headings = COLUMNS.map((column) => shape("th", { scope: "col" }, COLUMN_NAMES[column]));
  const rows = state.sentence.tokens.map((token) =>
    isMultiword(token) ? drawRange(token) : drawRow(state, token),
  );
  return shape("table", {}, [
    shape("thead", {}, [shape("tr", {}, headings)]),
    shape("tbody", {}, rows),
  ]);
}

/** @param {Token} token */
const drawRange = (token) =>
  shape(
    "tr",
    { class: "range", "data-range": spanOf(token).first },
    COLUMNS.map((column) => shape("td", {}, token[column] === BLANK ? "" : token[column])),
  );

/** @param {State} state @param {Token} token */
function drawRow(state, token) {
  const { id, head } = token;
  const problem = marksOf(state).problem(id);
  const cells = COLUMNS.map((column) => {
    if (column === "id") {
      return shape(
        "td",
        { "data-mention": id, "data-letters": hintsOf(state).get(id), title: problem },
        problem ? `${id} ⚠` : id,
      );
    }
    const name = column === "head" && head !== BLANK ? ` ${headName(state, head)}` : "";
    const kind = classes(column, marksOf(state).cell(id, column));
    return shape("td", { class: kind, "data-cell": column, "data-of": id }, token[column] + name);
  });
  return shape("tr", { class: classes("word-row", marksOf(state).word(id)) }, cells);
}
