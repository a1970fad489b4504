/** Where things are drawn. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { arcLayout } from "../../frontend/static/editor/drawing/arc-layout.js";
import { drawScene } from "../../frontend/static/editor/drawing/drawing.js";
import { figureOf } from "../../frontend/static/editor/drawing/figure.js";
import { hierarchyLayout } from "../../frontend/static/editor/drawing/hierarchy-layout.js";
import { LABEL_HEIGHT } from "../../frontend/static/editor/drawing/scene.js";
import { markup } from "../../frontend/static/editor/drawing/shapes.js";
import { withCells } from "../../frontend/static/editor/tree/sentence.js";
import { edgeNames } from "../../frontend/static/editor/view/edges.js";
import { RICH, randomTree, seeded, tree } from "./samples.js";

const measure = (text) => 7 * text.length;

function assertApart(boxes, message) {
  for (const [index, a] of boxes.entries()) {
    const touches = (b) =>
      Math.abs(a.y - b.y) < LABEL_HEIGHT && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
    assert.ok(!boxes.slice(index + 1).some(touches), message);
  }
}

test("labels and words never overlap or leave the picture, even in broken trees", () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const size = 1 + random.below(30);
    let sentence = randomTree(random, size);
    for (let fault = 0; fault < seed % 4; fault++) {
      const head = random.among(["0", "_", "99", `${1 + random.below(size)}`]);
      sentence = withCells(sentence, `${1 + random.below(size)}`, {
        head,
        deps: `${random.below(size)}:nsubj:xsubj`,
      });
    }
    for (const layout of [arcLayout, hierarchyLayout]) {
      const scene = layout(figureOf(sentence), measure);
      const boxes = scene.links.map(({ box }) => box);
      assertApart(
        [...boxes, ...scene.nodes.map((node) => ({ ...node, y: node.y + 15 }))],
        `seed ${seed}`,
      );
      assert.ok(
        boxes.every(
          ({ x, y, width }) =>
            x > width / 2 && x + width / 2 < scene.width && y > 0 && y < scene.height,
        ),
        `seed ${seed}`,
      );
    }
  }
});

test("each arc with one end off screen is named at the edge, clear of the labels", () => {
  for (let seed = 0; seed < 50; seed++) {
    const scene = arcLayout(figureOf(randomTree(seeded(seed), 40)), measure);
    const isShown = (x) => x >= 600 && x <= 1500;
    const names = edgeNames(scene, { left: 600, right: 1500, top: 0 }, "1", measure);
    assert.equal(
      names.length,
      scene.links.filter((link) => isShown(link.headX) !== isShown(link.dependentX)).length,
    );
    assertApart(
      [...names, ...scene.links.map(({ box }) => box).filter(({ x }) => isShown(x))],
      `seed ${seed}`,
    );
  }
});

test("Hebrew runs from right to left, even after a Latin first word", () => {
  const { nodes } = arcLayout(figureOf(tree("IBM/2/nsubj מגיעים/0/root לישראל/2/obl")), measure);
  assert.ok(nodes[0].x > nodes[1].x && nodes[1].x > nodes[2].x);
});

test("a fold hides a subtree and counts it", () => {
  const { nodes } = figureOf(RICH, ["4"]);
  assert.deepEqual(
    nodes.slice(0, 3).map(({ id, hidden }) => [id, hidden]),
    [
      ["1", 0],
      ["4", 2],
      ["5", 0],
    ],
  );
});

test("only the enhanced arcs that differ from the tree are drawn below it", () => {
  const below = figureOf(RICH).links.filter((link) => link.below);
  assert.deepEqual(
    below.map(({ id }) => id),
    ["4", "5", "6", "6.1", "7"],
  );
});

test("a word that looks like markup stays text in an exported picture", () => {
  const svg = drawScene(arcLayout(figureOf(tree('<b>&"/0/root')), measure))
    .map(markup)
    .join("");
  assert.ok(svg.includes("&#60;b&#62;&#38;&#34;") && !svg.includes("<b>"));
});

test("a name stays near its edge when the labels of its level leave no gap", () => {
  const words = Array.from({ length: 30 }, (_, index) => `w/${index}/compound:smixut`);
  const scene = arcLayout(figureOf(tree(words.join(" "))), measure);
  const names = edgeNames(scene, { left: 600, right: 2400, top: -200 }, "1", measure);
  assert.deepEqual(
    names.map(({ x }) => (x < 900 ? "left" : x > 2100 && "right")),
    ["left", "right"],
  );
});
