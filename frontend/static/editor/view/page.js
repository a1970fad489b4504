/** Draws the whole page from the editor's state. */

import { paint } from "../drawing/shapes.js";
import { hintsOf } from "../hints.js";
import { drawContext } from "./context.js";
import { drawInspector } from "./inspector.js";
import { drawNotices } from "./notices.js";
import { part } from "./parts.js";
import { drawPassage, scrollToSelection } from "./passage.js";
import { Source } from "./source.js";
import { Stage } from "./stage.js";
import { describeSelection, drawGuidance, drawModel, drawSaving } from "./status.js";
import { drawTable } from "./table.js";
import { drawListPlace, drawPlace, updateButtons } from "./toolbar.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

export class Page {
  /**
   * The last state drawn, so that polling redraws only the status.
   * @type {State | null}
   */
  #drawn = null;
  /**
   * What was last clicked to edit a cell, for its picker to open beside.
   * @type {Element | null}
   */
  clicked = null;

  /** @param {HTMLElement} root @param {Editor} editor */
  constructor(root, editor) {
    this.root = root;
    this.editor = editor;
    this.stage = new Stage(editor);
    this.source = new Source(editor);
  }

  draw() {
    const { editor } = this;
    const { state } = editor;
    paint(part("notices"), drawNotices(editor));
    paint(part("list"), drawListPlace(editor));
    paint(part("context"), drawContext(editor));
    paint(part("note"), drawGuidance(editor));
    paint(part("model"), drawModel(editor));
    paint(part("saving"), drawSaving(editor));
    paint(part("inspector"), drawInspector(editor));
    this.root.classList.toggle("other-account", editor.session.outbox.obstacle === "other-account");
    updateButtons(this.root, editor);
    this.root.toggleAttribute("data-has-inventory", editor.inventory.deprel.length > 0);
    if (state !== this.#drawn) this.#drawSentence(state, this.#drawn);
    this.#drawn = state;
  }

  /** @param {State} state @param {State | null} before */
  #drawSentence(state, before) {
    const { view } = state.settings;
    const hasMoved =
      state.selection !== before?.selection ||
      state.record.id !== before.record.id ||
      view !== before.settings.view;
    this.root.dataset.view = view;
    this.root.dataset.sentence = `${state.record.id}`;
    this.root.dataset.picking = state.picking?.purpose ?? "";
    this.root.classList.toggle("hinting", hintsOf(state).size > 0);
    if (state.record !== before?.record)
      document.title = `Sentence ${state.record.position} · ${state.record.corpus_name} · Treemend`;
    paint(part("place"), drawPlace(state));
    paint(part("passage"), drawPassage(state));
    paint(part("table"), view === "table" ? [drawTable(state)] : []);
    part("spoken").textContent = describeSelection(state);
    if (view === "text") this.source.draw(state);
    this.stage.draw(state);
    this.root.classList.toggle("long", !this.stage.overview.strip.hidden);
    if (hasMoved || state.picking !== before.picking) scrollToSelection(part("passage"));
    if (hasMoved) part("table").querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  }

  hasDialog() {
    return this.root.querySelector("dialog, .picker") !== null;
  }

  /** Give the keyboard to the view on show, unless a dialog has it. */
  focus() {
    if (this.hasDialog()) return;
    queueMicrotask(() => this.editor.listener.resume());
    const { view } = this.editor.state.settings;
    part({ arcs: "scroller", tree: "scroller", table: "table", text: "source" }[view]).focus({
      preventScroll: true,
    });
  }

  /**
   * Where the selected word's cell is on screen.
   * @param {string} column
   */
  anchorFor(column) {
    const { selection } = this.editor.state;
    const clicked = this.clicked;
    this.clicked = null;
    if (clicked?.isConnected) return clicked;
    this.stage.reveal(selection);
    const find = (/** @type {string} */ selector) => this.root.querySelector(selector);
    return (
      (column === "deprel" ? find(`[data-label="${selection}"]`) : null) ??
      find(`[data-of="${selection}"][data-cell="${CSS.escape(column)}"]`) ??
      find(`[data-word="${selection}"]`)
    );
  }
}
