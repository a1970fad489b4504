/** Shows side by side what two people changed differently, and lets this one choose. */

import { element } from "../../js/dom.js";
import { drawComparison } from "../comparison.js";
import { clashesWith } from "../rebasing.js";
import { writeSentence } from "../tree/conllu.js";
import { button, openModal } from "./modal.js";

/** @import {Clash} from "../merging/merge.js" */
/** @import {Side} from "../merging/versions.js" */

const ADVICE =
  "Choose where you disagree. All other changes, yours and theirs, are merged, and their version stays in the history.";

/** @param {Clash} clash @param {Record<string, Side>} choices */
function rowFor(clash, choices) {
  const cells = /** @type {Side[]} */ (["mine", "theirs"]).map((side) => {
    const onchange = () => (choices[clash.key] = side);
    const input = element("input", {
      type: "radio",
      name: clash.key,
      value: side,
      checked: side === "mine",
      onchange,
    });
    return element("td", {}, element("label", {}, input, element("bdi", {}, clash[side])));
  });
  return element("tr", {}, element("th", { scope: "row" }, clash.place), ...cells);
}

/**
 * @param {import("../editor.js").Editor} editor
 * @param {import("../records.js").SentenceRecord} theirs
 */
export function showClashes(editor, theirs) {
  const { state } = editor;
  const who = theirs.author ?? "Someone";
  /** @type {Record<string, Side>} */
  const choices = {};
  const drawing = element("div", {});
  const headings = ["Place", "Yours", `${who}’s`].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const clashes = clashesWith(state, theirs);
  const rows = clashes.map((clash) => rowFor(clash, choices));
  openModal(editor, `${who} changed this sentence too`, "clashes", (close) => {
    const finish = () => {
      close();
      editor.attempt(() => editor.session.mergeWith(theirs, choices));
    };
    return [
      element("p", {}, ADVICE),
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, ...headings)),
        element("tbody", {}, ...rows),
      ),
      drawing,
      element("footer", {}, button("Decide later", close), button("Merge", finish, "primary")),
    ];
  });
  drawComparison(drawing, writeSentence(state.sentence), theirs.conllu, {
    names: ["your tree", `${who}’s`],
  });
}
