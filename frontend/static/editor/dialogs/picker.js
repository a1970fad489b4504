/** A type-ahead list that opens beside what it changes. */

import { element } from "../../js/dom.js";
import { paint, shape } from "../drawing/shapes.js";
import { isComposing, keyNames } from "../keymap.js";
import { ranked } from "../ranking.js";
import { requireSameSentence } from "../state.js";

/** @import {Editor} from "../editor.js" */
/** @import {Option} from "../ranking.js" */
/** @import {Inventory} from "../records.js" */
/**
 * @template {Option} O
 * @typedef {object} Question
 * @property {string} title
 * @property {O[]} options
 * @property {O[]} [narrowed] The options to search once something is typed, if not all.
 * @property {string} [column] The selected word's cell to open beside; without one, the page's
 *   middle.
 * @property {string} [kind] A class for the box.
 * @property {boolean} [numbered] Whether digits pick the first rows, until something is typed.
 * @property {string} [text] Text to edit. The options are then only suggestions.
 * @property {(option: O) => void} [onPick]
 * @property {(text: string) => void} [onText] Takes text that is not one of the options.
 * @property {(typed: string, best?: Option) => boolean} [isWhole] Whether typed text is a whole
 *   value, to be preferred to the best option, which only contains it.
 * @property {(step: number) => void} [onTab] Called after Tab (1) or Shift+Tab (-1) took the value.
 */

const MOST_SHOWN = 80;
const GAP = 6;
const LEAST_LIST_HEIGHT = 140;
/** @type {{close: () => void} | null} */
let latest = null;

/**
 * @template {Option} O
 * @param {Editor} editor
 * @param {Question<O>} question
 */
export function openPicker(editor, question) {
  editor.update((state) => (state.picking ? { ...state, picking: null } : state));
  const picker = new Picker(editor, question);
  picker.open();
  latest = picker;
  return picker;
}

/**
 * A list of the project's labels. If they are still on their way, it gains them when they arrive.
 * @template {Option} O
 * @param {Editor} editor
 * @param {(inventory: Inventory) => Question<O>} ask
 */
export function openLabelPicker(editor, ask) {
  const picker = openPicker(editor, ask(editor.inventory));
  if (editor.inventory.deprel.length) return;
  editor.onInventory = () => {
    if (picker.isClosed) return;
    picker.question = ask(editor.inventory);
    picker.fill();
  };
}

/** @template {Option} O */
class Picker {
  /** @type {{option: Option, pick: () => void, key?: string}[]} */
  rows = [];
  active = 0;
  /** Whether the person has typed, or moved in the list. */
  isTouched = false;
  isClosed = false;

  /** @param {Editor} editor @param {Question<O>} question */
  constructor(editor, question) {
    this.editor = editor;
    this.question = question;
    this.asked = editor.state;
    this.input = element("input", {
      role: "combobox",
      "aria-controls": "picker-options",
      "aria-autocomplete": "list",
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      placeholder: question.text === undefined ? "Type to search" : "",
    });
    this.list = element("ul", {
      id: "picker-options",
      role: "listbox",
      "aria-label": question.title,
      tabindex: "-1",
    });
    const label = element("label", {}, element("span", {}, question.title), this.input);
    this.box = element(
      "div",
      { class: `picker ${question.kind ?? ""}`, role: "dialog", "aria-label": question.title },
      label,
      this.list,
    );
  }

  open() {
    const { input, box, question } = this;
    input.value = question.text ?? "";
    input.addEventListener("input", () => {
      this.isTouched = true;
      this.search();
    });
    input.addEventListener("keydown", (event) => this.onKey(event));
    input.addEventListener("blur", () => document.hasFocus() && this.close());
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", ({ target }) => {
      const row = /** @type {Element} */ (target).closest("li");
      if (row) this.choose(Number(row.dataset.row));
    });
    this.editor.page.root.append(box);
    this.fill();
    input.focus({ preventScroll: true });
    input.select();
  }

  fill() {
    const { column } = this.question;
    this.search();
    this.place(column ? this.editor.page.anchorFor(column) : null);
  }

  /**
   * Below the anchor where there is room, and otherwise above it.
   * @param {Element | null | undefined} anchor
   */
  place(anchor) {
    this.box.classList.toggle("centred", !anchor);
    if (!anchor) return;
    const { left, width, top } = anchor.getBoundingClientRect();
    // Under the word, the list hides neither the words nor the arcs that the choice is about.
    const word = anchor
      .closest("svg")
      ?.querySelector(`[data-word="${this.editor.state.selection}"]`);
    const bottom = Math.max(
      ...[word ?? anchor, anchor].map((each) => each.getBoundingClientRect().bottom),
    );
    const { offsetWidth, offsetHeight, style } = this.box;
    style.left = `${Math.max(GAP, Math.min(left + width / 2 - 60, innerWidth - offsetWidth - GAP))}px`;
    const lacking = bottom + offsetHeight + 2 * GAP - innerHeight;
    const shorter = this.list.offsetHeight - lacking;
    if (lacking > 0 && shorter >= LEAST_LIST_HEIGHT) this.list.style.maxHeight = `${shorter}px`;
    const fitsBelow = lacking <= 0 || shorter >= LEAST_LIST_HEIGHT;
    style.top = `${Math.max(GAP, fitsBelow ? bottom + GAP : top - offsetHeight - GAP)}px`;
  }

  search() {
    const { options, narrowed = options, text, numbered, onPick, onText, isWhole } = this.question;
    const typed = this.input.value.trim();
    const isEditing = text !== undefined;
    const found = isEditing || !typed ? options : ranked(narrowed, typed);
    const hasDigits =
      numbered && (isEditing ? this.input.value === text : !typed) && !this.#needsDigits();
    this.rows = found.slice(0, MOST_SHOWN).map((option, index) => ({
      option,
      pick: () => onPick?.(option),
      key: hasDigits ? (option.key ?? (index < 9 ? `${index + 1}` : undefined)) : undefined,
    }));
    if (onText && typed && !isEditing && !found.some(({ value }) => value === typed)) {
      const row = {
        option: { value: typed, description: "Use it as typed" },
        pick: () => onText(typed),
      };
      const isLookup =
        narrowed !== options || found[0]?.value.toLowerCase() === typed.toLowerCase();
      if (!isLookup && isWhole?.(typed, found[0])) this.rows.unshift(row);
      else this.rows.push(row);
    }
    // Enter alone must not remove or replace anything that the person has not pointed at.
    const waits = isEditing || (!typed && narrowed !== options);
    this.active = waits ? -1 : 0;
    this.draw();
  }

  /** An XPOS tag can start with a digit, which must then be typed as text. */
  #needsDigits() {
    const { column, options } = this.question;
    return column === "xpos" && options.some(({ value }) => /^\d/.test(value));
  }

  draw() {
    paint(
      this.list,
      this.rows.map(({ option, key }, row) =>
        shape(
          "li",
          {
            id: `picker-row-${row}`,
            role: "option",
            "data-row": row,
            "aria-selected": `${row === this.active}`,
            class: option.current ? "current" : null,
          },
          [
            key ? shape("kbd", { "aria-hidden": "true" }, key) : null,
            shape("b", { dir: "auto" }, option.value),
            shape("span", { title: option.description }, option.description ?? ""),
            shape("small", {}, option.aside ?? ""),
          ],
        ),
      ),
    );
    this.list.hidden = !this.rows.length;
    this.input.setAttribute("aria-expanded", `${this.rows.length > 0}`);
    const row = this.list.children[this.active];
    if (row) this.input.setAttribute("aria-activedescendant", row.id);
    else this.input.removeAttribute("aria-activedescendant");
    row?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const names = keyNames(event);
    const isIdle = this.input.value === (this.question.text ?? "");
    // The editor's own listener then saves or approves, since the feature picker stays open.
    if (isIdle && ["Mod+Enter", "Mod+s"].includes(names[0])) return this.close();
    event.stopPropagation();
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const numbered = this.rows.findIndex(({ key }) => key && names.includes(key));
    if (step && this.rows.length) {
      const from = step < 0 ? Math.max(this.active, 0) : this.active;
      this.active = (from + step + this.rows.length) % this.rows.length;
      this.isTouched = true;
      this.draw();
    } else if (numbered >= 0) this.choose(numbered);
    else if (event.key === "Enter") this.choose(this.active);
    else if (event.key === "Tab" && this.question.onTab) this.#goOn(event.shiftKey ? -1 : 1);
    else if (event.key === "Escape" || event.key === "Tab") this.close();
    else return;
    event.preventDefault();
  }

  /** @param {number} step */
  #goOn(step) {
    this.choose(this.isTouched ? this.active : -1, () => {
      // The feature picker has opened itself again, for the word that is now left.
      latest?.close();
      this.question.onTab?.(step);
    });
  }

  /** @param {number} row @param {() => void} [afterwards] Not called if the value is refused. */
  choose(row, afterwards) {
    const { text, onText } = this.question;
    this.close();
    this.editor.attempt(() => {
      requireSameSentence(this.asked, this.editor.state);
      if (this.rows[row]) this.rows[row].pick();
      else if (text !== undefined) onText?.(this.input.value);
      afterwards?.();
    });
  }

  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    this.box.remove();
    this.editor.page.focus();
  }
}
