/** The best-scoring tree over a sparse set of arcs (Chu and Liu 1965; Edmonds 1967). */

/** @typedef {{head: number, dependent: number, score: number}} Edge */

/**
 * @template {Edge} E
 * @param {number} size How many nodes there are. Node 0 is the root.
 * @param {E[]} edges Among which there must be a tree.
 * @returns {E[]} The edge into each node but the root, in the nodes' order.
 */
export function bestTree(size, edges) {
  /** @type {E[]} */
  const best = new Array(size);
  for (const edge of edges) {
    if (!best[edge.dependent] || edge.score > best[edge.dependent].score)
      best[edge.dependent] = edge;
  }
  const { groups, count } = contractCycles(size, best);
  if (count < size) {
    /** @type {Map<number, Edge & {edge: E}>} */
    const between = new Map();
    for (const edge of edges) {
      const [head, dependent] = [groups[edge.head], groups[edge.dependent]];
      const score = edge.score - best[edge.dependent].score;
      const key = head * count + dependent;
      if (head !== dependent && score > (between.get(key)?.score ?? -Infinity)) {
        between.set(key, { head, dependent, score, edge });
      }
    }
    for (const { edge } of bestTree(count, [...between.values()])) best[edge.dependent] = edge;
  }
  return best.slice(1);
}

/**
 * Number the nodes anew, so that those on one cycle share a number.
 * @param {number} size
 * @param {Edge[]} best
 */
function contractCycles(size, best) {
  const groups = new Int32Array(size);
  const reachedFrom = new Int32Array(size);
  let count = 1;
  for (let start = 1; start < size; start++) {
    let node = start;
    for (; node && !reachedFrom[node]; node = best[node].head) reachedFrom[node] = start;
    if (reachedFrom[node] !== start) continue;
    for (; !groups[node]; node = best[node].head) groups[node] = count;
    count++;
  }
  for (let node = 1; node < size; node++) groups[node] ||= count++;
  return { groups, count };
}
