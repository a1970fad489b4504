/** The drawn tree in its scrolling frame. The words stay in place while the arcs change. */

import { arcLayout } from "../drawing/arc-layout.js";
import { DISTANT_SLACK, drawScene, frameOf } from "../drawing/drawing.js";
import { figureOf } from "../drawing/figure.js";
import { hierarchyLayout } from "../drawing/hierarchy-layout.js";
import { textMeasurer } from "../drawing/measuring.js";
import { nodeHeight } from "../drawing/scene.js";
import { paint, shape } from "../drawing/shapes.js";
import { rowsOf } from "../rows.js";
import { ROW_NAMES_WIDTH, drawEdgeNames, drawRowNames } from "./edges.js";
import { marksOf } from "./marks.js";
import { drawHints } from "./overlay.js";
import { Overview } from "./overview.js";
import { part } from "./parts.js";

/** @import {Scene} from "../drawing/scene.js" */
/** @import {State} from "../state.js" */
/**
 * @typedef {{left: number, right: number, top: number, bottom: number}} Window What is on screen,
 *   in the scene's units.
 */

/** A sentence is scaled to the frame's width if that keeps it within these sizes. */
const FIT = { least: 0.8, most: 1.3 };
const ROOM_BELOW_ROWS = 44;
const SCROLLBAR = 16;
/** How far a word or a multiword token can reach from its middle. */
const WIDEST_HALF = 200;

/**
 * The word to keep in view.
 * @param {State} state
 */
const focusOf = ({ picking, selection }) => picking?.target ?? selection;

/**
 * The room before the first word for the names of the rows. UPOS and lemma alone need no names.
 * @param {Scene} scene
 */
const gutterOf = ({ anchorY, rows }) =>
  anchorY && rows.some(({ name }) => name !== "upos" && name !== "lemma")
    ? ROW_NAMES_WIDTH - 20
    : 0;

export class Stage {
  /** @type {Scene | null} */
  scene = null;
  scale = 1;
  /** @type {State | null} */
  #drawn = null;
  #measure = textMeasurer();
  /** Where in the frame the scene's anchor belongs, while the scene is lower than the frame. */
  #anchorTop = 0;
  /** The stretch of the scene whose texts and arcs the browser has to lay out and paint. */
  #near = { left: 0, right: 0 };
  #size = { width: 0, height: 0 };

  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    this.scroller = part("scroller");
    this.canvas = part("canvas");
    this.overview = new Overview(this);
    this.scroller.addEventListener("scroll", () => this.#drawSurroundings());
    new ResizeObserver(() => {
      const { offsetWidth, offsetHeight } = this.scroller;
      if (offsetWidth === this.#size.width && offsetHeight === this.#size.height) return;
      this.#drawn = null;
      this.draw(editor.state);
    }).observe(this.scroller);
  }

  /** @param {State} state */
  draw(state) {
    const [before, earlier] = [this.#drawn, this.scene];
    const { view, zoom } = state.settings;
    if (view !== "arcs" && view !== "tree") return this.#clear();
    this.#drawn = state;
    if (
      state.record.id !== before?.record.id ||
      view !== before.settings.view ||
      zoom !== before.settings.zoom ||
      state.settings.miscKeys !== before.settings.miscKeys ||
      !earlier
    ) {
      this.#drawAfresh(state);
    } else if (state.sentence !== before.sentence || state.folded !== before.folded) {
      this.#drawEdit(state, earlier);
    } else if (focusOf(state) !== focusOf(before)) {
      this.#paintAroundFocus(state, earlier);
      this.reveal(focusOf(state));
    } else {
      this.#paint(state, earlier);
    }
    this.#drawSurroundings();
  }

  /** @param {State} state */
  #drawAfresh(state) {
    this.#fit(state);
    const scene = (this.scene = this.#layOut(state, this.#size.height / this.scale));
    this.#anchorTop = this.#spareHeight(scene) / 2 + scene.anchorY * this.scale;
    this.#pad(scene);
    this.#paintAroundFocus(state, scene);
    const top =
      scene.anchorY &&
      (scene.anchorY + nodeHeight(scene) + ROOM_BELOW_ROWS) * this.scale - this.#size.height;
    this.scroller.scrollTo(scene.rightToLeft ? this.scroller.scrollWidth : 0, top);
    this.reveal(focusOf(state));
  }

  /**
   * The selected word stays where it was on screen.
   * @param {State} state
   * @param {Scene} earlier
   */
  #drawEdit(state, earlier) {
    const scene = (this.scene = this.#layOut(state, this.#size.height / this.scale));
    const [was, now] = [earlier, scene].map(({ nodes }) =>
      nodes.find(({ id }) => id === state.selection),
    );
    const { scrollLeft, scrollTop } = this.scroller;
    this.#pad(scene);
    this.#paintAroundFocus(state, scene);
    if (was && now) {
      this.scroller.scrollTo(
        scrollLeft + (now.x - was.x) * this.scale,
        scrollTop + (now.y - was.y) * this.scale,
      );
    }
    this.reveal(focusOf(state));
  }

  #clear() {
    this.#drawn = this.scene = null;
    paint(this.canvas, []);
  }

  /** @param {State} state @param {number} room */
  #layOut(state, room) {
    const figure = figureOf(state.sentence, state.folded, rowsOf(state));
    return state.settings.view === "tree"
      ? hierarchyLayout(figure, this.#measure)
      : arcLayout(figure, this.#measure, room);
  }

  /** @param {State} state */
  #fit(state) {
    const scene = this.#layOut(state, 0);
    const [width, height] = [scene.width + gutterOf(scene), scene.height];
    const fitting = this.scroller.offsetWidth / (width + 60);
    const upright = Math.max(FIT.least, this.scroller.offsetHeight / (height + 20));
    this.scale =
      state.settings.zoom * (fitting < FIT.least ? 1 : Math.min(FIT.most, fitting, upright));
    this.overview.show(width * this.scale > this.scroller.offsetWidth);
    this.#size = { width: this.scroller.offsetWidth, height: this.scroller.offsetHeight };
  }

  /** @param {Scene} scene */
  #spareHeight({ height }) {
    return Math.max(0, this.#size.height - height * this.scale - SCROLLBAR);
  }

  /** @param {Scene} scene */
  #pad(scene) {
    const wanted = this.#anchorTop - scene.anchorY * this.scale;
    const gutter = `${gutterOf(scene) * this.scale}px`;
    this.canvas.style.paddingLeft = scene.rightToLeft ? "0" : gutter;
    this.canvas.style.paddingRight = scene.rightToLeft ? gutter : "0";
    this.canvas.style.paddingTop = `${Math.max(0, Math.min(this.#spareHeight(scene), wanted))}px`;
  }

  /** @param {State} state @param {Scene} scene */
  #paintAroundFocus(state, scene) {
    this.#centreOn(scene.nodes.find(({ id }) => id === focusOf(state))?.x ?? 0);
    this.#paint(state, scene);
  }

  /** @param {number} x */
  #centreOn(x) {
    const reach = this.#size.width / this.scale;
    this.#near = { left: x - reach, right: x + reach };
  }

  /** @param {State} state @param {Scene} scene */
  #paint(state, scene) {
    const { left, right } = this.#near;
    const margin = DISTANT_SLACK + WIDEST_HALF;
    const marks = marksOf(state);
    const drawn = drawScene(scene, {
      named: true,
      isDistant: (...xs) => Math.max(...xs) < left - margin || Math.min(...xs) > right + margin,
      node: ({ id }) => marks.word(id),
      link: ({ id, below }) => (below ? { selected: id === state.selection } : marks.arc(id)),
      cell: ({ id }, row) => marks.cell(id, row),
      problem: ({ id }) => marks.problem(id),
    });
    const frame = { ...frameOf(scene, this.scale), "aria-hidden": "true" };
    paint(this.canvas, [
      shape("svg", frame, [
        ...drawn,
        drawHints(state, scene),
        state.picking?.letters === null &&
          shape("path", { class: "tether", "data-part": "tether" }),
      ]),
    ]);
  }

  /** @returns {Window} */
  window() {
    const { left, top } = this.scroller.getBoundingClientRect();
    const [from, to] = [
      this.pointAt(left, top),
      this.pointAt(left + this.scroller.clientWidth, top + this.scroller.clientHeight),
    ];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  /**
   * A point of the screen, in the scene's units.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    const { left, top } = (this.canvas.firstElementChild ?? this.canvas).getBoundingClientRect();
    return { x: (x - left) / this.scale, y: (y - top) / this.scale };
  }

  /**
   * Scroll a word into view, with its head if both fit.
   * @param {string} id
   */
  reveal(id) {
    const node = this.scene?.nodes.find((node) => node.id === id);
    if (!node || !this.scene) return;
    const { left, right, top, bottom } = this.window();
    const margin = Math.min(140, (right - left) / 4);
    if (node.x - margin < left || node.x + margin > right) {
      const headX = this.scene.links.find((link) => link.id === id)?.headX ?? node.x;
      const middle =
        Math.abs(headX - node.x) < right - left - 2 * margin ? (headX + node.x) / 2 : node.x;
      this.scroller.scrollLeft += (middle - (left + right) / 2) * this.scale;
    }
    const [upper, lower] = [node.y - 40, node.y + nodeHeight(this.scene) + 10];
    this.scroller.scrollTop +=
      (Math.max(0, lower - bottom) + Math.min(0, upper - top)) * this.scale;
  }

  #drawSurroundings() {
    if (!this.scene || !this.#drawn) return;
    const window = this.window();
    if (window.left < this.#near.left || window.right > this.#near.right) {
      this.#centreOn((window.left + window.right) / 2);
      this.#paint(this.#drawn, this.scene);
    }
    const { clientWidth, clientHeight } = this.scroller;
    const names =
      this.#drawn.settings.view === "arcs"
        ? drawEdgeNames(this.scene, window, this.#drawn.selection, this.#measure)
        : [];
    const viewBox = `${window.left} ${window.top} ${window.right - window.left || 1} ${window.bottom - window.top || 1}`;
    paint(part("edges"), [
      shape("svg", { class: "tree-drawing", viewBox, width: clientWidth, height: clientHeight }, [
        gutterOf(this.scene) ? drawRowNames(this.scene, window) : null,
        ...names,
      ]),
    ]);
    this.overview.draw(this.#drawn, this.scene, window);
  }
}
