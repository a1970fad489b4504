/** Turns clicks and drags into commands and picks. */

import { editEnhancedArc } from "../commands/arcs.js";
import { finishPicking, startPicking } from "../commands/picking.js";
import { zoomed } from "../commands/viewing.js";
import { editMiscRow } from "../dialogs/rows.js";
import { isMiscRow } from "../rows.js";
import { isReadOnly, select, selectedIds } from "../state.js";
import { readDeps } from "../tree/enhanced.js";
import { tetherPath } from "./overlay.js";
import { dataAround, part } from "./parts.js";

/** @import {Editor} from "../editor.js" */

const TARGETS =
  "[data-command], [data-visit], [data-select], [data-word], [data-mention], [data-label], [data-of], [data-range]";
const DRAG_DISTANCE = 6;
/** Dragging this near the frame's side scrolls it. */
const SCROLL_ZONE = 48;

/** @param {Editor} editor */
export function listenToPointer(editor) {
  const { root } = editor.page;
  const dragging = new Dragging(editor);
  root.addEventListener("click", (event) => {
    const isInDialog =
      /** @type {Element} */ (event.target).closest("dialog, .picker") ||
      !root.contains(/** @type {Node} */ (event.target));
    if (!dragging.hasJustEnded && !isInDialog) editor.attempt(() => onClick(editor, event));
  });
  part("scroller").addEventListener("wheel", (event) => onWheel(editor, event), { passive: false });
}

/**
 * Pick a word up, so that the next one picked becomes its head.
 * @param {Editor} editor
 * @param {string} id
 */
const pickUp = (editor, id) =>
  editor.update((state) => {
    const alone = { ...select(state, id), marked: [] };
    return isReadOnly(state)
      ? alone
      : startPicking(alone, id.includes(".") ? "enhanced" : "head", null);
  });

/** @param {DOMStringMap} data The ID of the word that an element stands for, or belongs to. */
const wordOf = (data) => data.word ?? data.mention ?? data.of;

/** @param {Editor} editor @param {MouseEvent} event */
async function onClick(editor, event) {
  const target = /** @type {Element} */ (event.target);
  const data = dataAround(target, TARGETS);
  const { picking, selection } = editor.state;
  const word = wordOf(data);
  const opensTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (data.visit && !opensTab) {
    event.preventDefault();
    await editor.session.visit(Number(data.visit));
    editor.page.focus();
  } else if (data.command) {
    // A double click must not approve or skip the next sentence unseen.
    if (event.detail > 1 && ["approve", "skip"].includes(data.command)) return;
    if (event.detail) editor.page.focus();
    runAt(editor, data.command, data.cell ? target.closest(TARGETS) : null);
  } else if (data.select) {
    editor.update((state) => select(state, data.select ?? selection));
    editor.page.focus();
  } else if (word && event.shiftKey) {
    editor.update((state) => ({ ...select(state, word), marked: selectedIds(state) }));
  } else if (picking && word && word !== selection && !data.enhanced) {
    finishPicking(editor, word);
  } else if (data.word && !picking) {
    pickUp(editor, data.word);
  } else if (word ?? data.label ?? data.range) {
    editor.update((state) => select(state, word ?? data.label ?? data.range ?? selection));
    editClicked(editor, data, target);
  } else if (picking) {
    finishPicking(editor, selection);
  }
}

/** @param {Editor} editor @param {string} command @param {Element | null} anchor */
function runAt(editor, command, anchor) {
  editor.page.clicked = anchor;
  editor.run(command);
  editor.page.clicked = null;
}

/** @param {Editor} editor @param {DOMStringMap} data @param {Element} target */
function editClicked(editor, data, target) {
  if (data.enhanced) {
    editor.page.clicked = target;
    editEnhancedArc(editor, readDeps(data.enhanced)[0]);
  } else if (data.label) runAt(editor, "deprel", target);
  else if (data.cell && isMiscRow(data.cell)) editMiscRow(editor, data.cell);
  else if (data.cell) runAt(editor, data.cell, target);
  else if (data.range) editor.run("multiword");
}

/**
 * Ctrl and the wheel zoom. A plain wheel moves along a sentence that only scrolls sideways.
 * @param {Editor} editor
 * @param {WheelEvent} event
 */
function onWheel(editor, event) {
  const { scroller } = editor.page.stage;
  if (event.ctrlKey) editor.update((state) => zoomed(state, Math.exp(-event.deltaY / 500)));
  else if (!event.deltaX && scroller.scrollHeight <= scroller.clientHeight)
    scroller.scrollLeft += event.deltaY;
  else return;
  event.preventDefault();
}

/** Dragging a word, or its label, onto its head. */
class Dragging {
  /** The browser follows a drag with a click, which must do nothing. */
  hasJustEnded = false;
  /** @type {{id: string, x: number, y: number, isMoving: boolean} | null} */
  #held = null;
  #pointer = { x: 0, y: 0 };
  /**
   * The state before the drag began.
   * @type {import("../state.js").State | null}
   */
  #before = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.stage = editor.page.stage;
    this.stage.scroller.addEventListener("pointerdown", (event) => {
      const { word, label } = dataAround(event.target, TARGETS);
      const id = word ?? label;
      if (id && event.button === 0)
        this.#held = { id, x: event.clientX, y: event.clientY, isMoving: false };
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", () => (this.#held = null));
  }

  /** @param {PointerEvent} event */
  #move({ clientX: x, clientY: y }) {
    const held = this.#held;
    this.#pointer = { x, y };
    if (held && !held.isMoving && Math.hypot(x - held.x, y - held.y) > DRAG_DISTANCE) {
      held.isMoving = true;
      this.#before = this.editor.state;
      this.editor.attempt(() => pickUp(this.editor, held.id));
      requestAnimationFrame(() => this.#scroll());
    }
    this.#tether();
  }

  #tether() {
    const { picking, selection } = this.editor.state;
    const node =
      picking?.letters === null && this.stage.scene?.nodes.find(({ id }) => id === selection);
    if (!node) return;
    const pointer = this.stage.pointAt(this.#pointer.x, this.#pointer.y);
    part("tether").setAttribute("d", tetherPath(node, pointer));
  }

  #scroll() {
    if (!this.#held?.isMoving) return;
    const { left, right } = this.stage.scroller.getBoundingClientRect();
    const depth =
      Math.max(0, this.#pointer.x - right + SCROLL_ZONE) -
      Math.max(0, left + SCROLL_ZONE - this.#pointer.x);
    this.stage.scroller.scrollLeft += depth / 2;
    this.#tether();
    requestAnimationFrame(() => this.#scroll());
  }

  /** @param {PointerEvent} event */
  #drop({ clientX, clientY }) {
    const held = this.#held;
    this.#held = null;
    if (!held?.isMoving) return;
    const data = dataAround(document.elementFromPoint(clientX, clientY), TARGETS);
    if ((data.word ?? data.label) === held.id) {
      // A click with a shaky hand is still a click.
      const { selection, picking } = this.#before ?? this.editor.state;
      this.editor.update((state) => ({ ...select(state, selection), picking }));
      return;
    }
    this.hasJustEnded = true;
    setTimeout(() => (this.hasJustEnded = false));
    this.editor.attempt(() => finishPicking(this.editor, wordOf(data) ?? held.id));
  }
}
