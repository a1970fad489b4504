/** What a person does to frames in the editor. Each change is one step of its undo history. */

import { openPicker } from "../editor/dialogs/picker.js";
import { commit, selectedIds } from "../editor/state.js";
import { EditError } from "../editor/tree/sentence.js";
import {
  elementOf,
  extentOf,
  framesOf,
  giving,
  newKey,
  withElement,
  withFrame,
  withoutWords,
} from "./layer.js";

/** @import {Editor} from "../editor/editor.js" */
/** @import {Element, Frame} from "./layer.js" */
/** @typedef {{name: string, core: boolean, definition: string}} ElementType */
/** @typedef {{name: string, definition: string, elements: ElementType[]}} FrameType */
/** @typedef {{frame: Frame, confidence: number | null}} Suggestion */

export const ABSENCES = new Map([
  ["DNI", "known from the context"],
  ["INI", "anyone or anything"],
  ["CNI", "left out by the grammar, as in a passive"],
]);

export class Framing {
  /** @type {Suggestion[]} For the sentence as it is now. */
  suggestions = [];
  #key = "";

  /** @param {Editor} editor @param {FrameType[]} inventory */
  constructor(editor, inventory) {
    this.editor = editor;
    this.inventory = inventory;
  }

  get frames() {
    return framesOf(this.editor.state.sentence);
  }

  /** @returns {Frame | undefined} The one that elements go to. */
  get current() {
    return this.frames.find(({ key }) => key === this.#key) ?? this.frames[0];
  }

  /** @returns {number[]} The selected words. */
  get ids() {
    const ids = selectedIds(this.editor.state).filter((id) => !id.includes("."));
    if (!ids.length) throw new EditError("Frames go on words, and this is an empty node.");
    return ids.map(Number);
  }

  /** @param {Frame} frame */
  elementTypes(frame) {
    const listed = this.inventory.find(({ name }) => name === frame.name)?.elements ?? [];
    const others = frame.elements.filter(({ name }) => !listed.some((each) => each.name === name));
    const unlisted = others.map(({ name }) => ({ name, core: false, definition: "" }));
    return [
      ...listed.filter(({ core }) => core),
      ...listed.filter(({ core }) => !core),
      ...unlisted,
    ];
  }

  /** @param {Frame} frame */
  choose(frame) {
    this.#key = frame.key;
    this.editor.update((state) => ({ ...state, marked: [...state.marked] }));
  }

  chooseNext() {
    const { frames, current } = this;
    if (current) this.choose(frames[(frames.indexOf(current) + 1) % frames.length]);
  }

  /** @param {Frame} frame */
  put(frame) {
    this.#key = frame.key;
    this.editor.edit((state) => ({
      ...commit(state, withFrame(state.sentence, frame)),
      marked: [],
    }));
  }

  /** On a trigger it changes that frame. Elements that lost their trigger get this one. */
  pickFrame() {
    const { ids, current } = this;
    const onThese = [current, ...this.frames].find((each) =>
      each?.trigger.some((id) => ids.includes(id)),
    );
    const earlier = onThese ?? (current?.trigger.length ? undefined : current);
    const suggested = this.suggestions.filter(({ frame }) =>
      frame.trigger.some((id) => ids.includes(id)),
    );
    const isSuggested = (/** @type {string} */ name) =>
      suggested.some(({ frame }) => frame.name === name);
    const options = this.inventory
      .map(({ name, definition }) => ({
        value: name,
        description: definition,
        current: name === earlier?.name,
      }))
      .sort((a, b) => Number(isSuggested(b.value)) - Number(isSuggested(a.value)));
    const trigger = onThese && ids.length === 1 ? onThese.trigger : ids;
    const key = earlier?.key ?? newKey(this.editor.state.sentence, trigger[0]);
    openPicker(this.editor, {
      title: "Frame",
      options,
      column: "form",
      onPick: ({ value }) =>
        this.put({ key, name: value, trigger, elements: earlier?.elements ?? [] }),
    });
  }

  /** @param {"heads" | "words"} kind With words, two selected ones stand for the span between them. */
  pickElement(kind) {
    const { ids } = this;
    const [first, last] = ids;
    const isSpan = kind === "words" && ids.length === 2;
    const given = isSpan
      ? Array.from({ length: last - first + 1 }, (_, index) => first + index)
      : ids;
    const title =
      kind === "heads"
        ? "Element of this subtree"
        : `Element of ${given.length > 1 ? "these words" : "this word"}`;
    this.#askForElement(title, (frame, name) => this.put(giving(frame, name, kind, given)));
  }

  /** @param {string} [name] */
  pickUnexpressed(name) {
    const options = [...ABSENCES].map(([value, description]) => ({ value, description }));
    const askWhy = (/** @type {Frame} */ frame, /** @type {string} */ chosen) =>
      openPicker(this.editor, {
        title: `Why is ${chosen} unexpressed?`,
        options,
        onPick: ({ value }) =>
          this.put(withElement(frame, { name: chosen, heads: [], words: [], unexpressed: value })),
      });
    if (name && this.current) askWhy(this.current, name);
    else this.#askForElement("Unexpressed element", askWhy);
  }

  /** @param {string} title @param {(frame: Frame, name: string) => void} onPick */
  #askForElement(title, onPick) {
    const frame = this.current;
    if (!frame?.name) throw new EditError("Pick a frame first: select its trigger, and press Q.");
    const isFilled = (/** @type {string} */ name) =>
      frame.elements.includes(elementOf(frame, name));
    const options = this.elementTypes(frame)
      .map(({ name, core, definition }) => ({
        value: name,
        description: definition,
        aside: core ? "core" : "",
      }))
      .sort((a, b) => Number(isFilled(a.value)) - Number(isFilled(b.value)));
    openPicker(this.editor, {
      title,
      options,
      column: "form",
      onPick: ({ value }) => onPick(frame, value),
    });
  }

  /** The frame, on its trigger. Elsewhere, the part of an element that the selection is in. */
  removeSelected() {
    const { ids, current: frame } = this;
    if (!frame) return;
    if (frame.trigger.some((id) => ids.includes(id))) return this.remove(frame);
    const covers = (/** @type {Element} */ element, /** @type {number} */ head) =>
      extentOf(this.editor.state.sentence, frame, { ...element, heads: [head], words: [] }).some(
        (id) => ids.includes(id),
      );
    const heads = frame.elements.flatMap((element) =>
      element.heads.filter((head) => covers(element, head)),
    );
    this.put(withoutWords(frame, [...ids, ...heads]));
  }

  /** @param {Frame} frame @param {string} [name] One element, or else the whole frame. */
  remove(frame, name) {
    const elements = frame.elements.filter((element) => name && element.name !== name);
    this.put({ ...frame, trigger: name ? frame.trigger : [], elements });
  }

  /** @param {Suggestion | undefined} suggestion By default the selected word's, or else the first. */
  take(
    suggestion = this.suggestions.find(({ frame }) =>
      frame.trigger.includes(Number(this.editor.state.selection)),
    ),
  ) {
    const { frame } = suggestion ?? this.suggestions[0];
    this.put({ ...frame, key: frame.key || newKey(this.editor.state.sentence, frame.trigger[0]) });
  }
}
