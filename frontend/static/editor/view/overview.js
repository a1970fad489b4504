/** A strip that shows the whole of a long sentence, its doubts, and the part that is on screen. */

import { paint, shape } from "../drawing/shapes.js";
import { marksOf } from "./marks.js";
import { part } from "./parts.js";

/** @import {Scene} from "../drawing/scene.js" */
/** @import {Shape} from "../drawing/shapes.js" */
/** @import {State} from "../state.js" */
/** @import {Stage, Window} from "./stage.js" */

const HEIGHT = 40;
const BASELINE = 30;
const MARKED = /** @type {const} */ (["doubtful", "changed", "wrong", "selected"]);

export class Overview {
  /** @type {{state: State, shapes: Shape[]} | null} */
  #sketch = null;

  /** @param {Stage} stage */
  constructor({ scroller }) {
    this.strip = part("overview");
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.buttons !== 1) return;
      this.strip.setPointerCapture(event.pointerId);
      const { left, width } = this.strip.getBoundingClientRect();
      scroller.scrollLeft =
        ((event.clientX - left) / width) * scroller.scrollWidth - scroller.clientWidth / 2;
    };
    this.strip.addEventListener("pointerdown", follow);
    this.strip.addEventListener(
      "pointermove",
      (event) => this.strip.hasPointerCapture(event.pointerId) && follow(event),
    );
  }

  /** @param {boolean} isNeeded */
  show(isNeeded) {
    this.strip.hidden = !isNeeded;
    this.#sketch = null;
  }

  /** @param {State} state @param {Scene} scene @param {Window} window */
  draw(state, scene, { left, right }) {
    if (this.strip.hidden) return;
    if (this.#sketch?.state !== state) this.#sketch = { state, shapes: sketch(state, scene) };
    const frame = { viewBox: `0 0 ${scene.width} ${HEIGHT}`, preserveAspectRatio: "none" };
    const shown = shape("rect", {
      class: "window",
      x: left,
      y: 1,
      width: right - left,
      height: HEIGHT - 2,
    });
    paint(this.strip, [shape("svg", frame, [shown, ...this.#sketch.shapes])]);
  }
}

/** @param {State} state @param {Scene} scene */
function sketch(state, { nodes, links, width }) {
  const arcs = links
    .filter(({ below }) => !below)
    .map(({ headX, dependentX }) => {
      const top = BASELINE - 3 - 32 * Math.sqrt(Math.abs(headX - dependentX) / width);
      return `M${headX} ${BASELINE}C${headX} ${top} ${dependentX} ${top} ${dependentX} ${BASELINE}`;
    });
  const marked = nodes.map(({ id, x }) => ({ x, marks: marksOf(state).word(id) }));
  const ticks = MARKED.map((name) => {
    const lines = marked
      .filter(({ marks }) => marks[name])
      .map(({ x }) => `M${x} ${name === "selected" ? 2 : BASELINE + 1}V${HEIGHT - 2}`);
    return shape("path", { class: `tick ${name}`, d: lines.join("") });
  });
  return [shape("path", { class: "sketch", d: arcs.join("") }), ...ticks];
}
