/** The feature picker: a digit for the feature, a digit for its value. It stays open for the next. */

import { featureRows, likelyFeatures } from "../features.js";
import { editRow } from "../retagging.js";
import { selected } from "../state.js";
import { splitItems, toggleFeature } from "../tree/cells.js";
import { BLANK } from "../tree/sentence.js";
import { alongRow, labelsIn } from "./cells.js";
import { openLabelPicker, openPicker } from "./picker.js";

/** @import {Editor} from "../editor.js" */
/** @import {FeatureRow} from "../features.js" */
/** @import {Option} from "../ranking.js" */

/** @param {string} feature */
const valueOf = (feature) => feature.slice(feature.indexOf("=") + 1);

/** @param {Editor} editor @param {string} feats */
function setFeatures(editor, feats) {
  editor.update((state) => editRow(state, "feats", feats));
  pickFeature(editor);
}

/** @param {Editor} editor @param {string} feature */
const toggle = (editor, feature) =>
  setFeatures(editor, toggleFeature(selected(editor.state).feats, feature));

/** @param {Editor} editor */
export function pickFeature(editor) {
  const { state } = editor;
  const { form, feats } = selected(state);
  openLabelPicker(editor, (inventory) => {
    const labels = labelsIn(state, inventory, "feats");
    const descriptions = new Map(labels.map(({ value, description }) => [value, description]));
    /** @type {(Option & {row?: FeatureRow})[]} */
    const options = featureRows(state, labels).map((row) => ({
      row,
      value: row.present ?? row.name,
      current: Boolean(row.present),
      description: row.values
        .slice(0, 9)
        .map((feature, index) => `${index + 1}\u00a0${valueOf(feature)}`)
        .join("\u2003"),
    }));
    /** @type {typeof options} */
    const narrowed = likelyFeatures(state, labels).map((value) => {
      const current = splitItems(feats).includes(value);
      return {
        value,
        current,
        description: descriptions.get(value),
        aside: current ? "remove" : "",
      };
    });
    return {
      title: `Features of “${form}”: press two digits, or type. Enter closes.`,
      column: "feats",
      kind: "wide",
      numbered: true,
      options,
      narrowed,
      onPick: (/** @type {(typeof options)[number]} */ { value, row }) =>
        row?.values[0].includes("=") ? pickValue(editor, row, descriptions) : toggle(editor, value),
      onText: (text) =>
        text.includes("|") || text === BLANK ? setFeatures(editor, text) : toggle(editor, text),
      onTab: alongRow(editor, pickFeature),
    };
  });
}

/** @param {Editor} editor @param {FeatureRow} row @param {Map<string, string>} descriptions */
function pickValue(editor, { name, present, values }, descriptions) {
  const options = values.map((feature) => ({
    feature,
    value: valueOf(feature),
    description: descriptions.get(feature),
    current: feature === present,
  }));
  const removal = present ? [{ feature: "", value: `Remove ${name}`, key: "0" }] : [];
  /** @param {string} feature Empty to remove the present one. */
  const set = (feature) =>
    feature === present ? pickFeature(editor) : toggle(editor, feature || (present ?? ""));
  openPicker(editor, {
    title: name,
    column: "feats",
    kind: "wide",
    numbered: true,
    options: [...options.slice(0, 9), ...removal, ...options.slice(9)],
    onPick: ({ feature }) => set(feature),
    onText: (text) => set(`${name}=${text.replace(/[\s|]/g, "")}`),
  });
}
