"""The best tree for a table of arc scores, by Chu-Liu/Edmonds in quadratic time."""

from collections.abc import Mapping

import numpy as np


def best_tree(
    scores: np.ndarray, *, several_roots: bool, given: Mapping[int, int] | None = None
) -> list[int]:
    """The head of each word, for finite scores [dependent, head] whose position 0 is the root.

    Each word takes its best head. Where these form a cycle, the cycle is contracted to one node,
    which takes its best head from outside; the arc that this replaces breaks the cycle (Chu and
    Liu, 1965; Edmonds, 1967). The tree holds the `given` arcs, or as many as it can if they form
    a cycle. For `[[0, 0, 0], [1, 0, 5], [4, 6, 0]]` the words prefer each other, and the result
    is `[2, 0]`.
    """
    if not given and _is_tree(greedy := scores.argmax(axis=1).tolist(), several_roots):
        return greedy[1:]
    table = scores.astype(np.float64)
    spread = np.ptp(table) + 1
    for dependent, head in (given or {}).items():
        table[dependent, head] += 2 * spread * len(table)
    np.fill_diagonal(table, -np.inf)
    heads = _Contraction(table).heads()
    if not several_roots and heads.count(0) > 1:
        table[:, 0] -= spread  # now no second root can pay for itself
        heads = _Contraction(table).heads()
    return heads


def _is_tree(heads: list[int], several_roots: bool) -> bool:
    """Item 0 of `heads` belongs to the root, and is not read."""
    first_visitor = [-1] + [0] * (len(heads) - 1)
    for start in range(1, len(heads)):
        word = start
        while not first_visitor[word]:
            first_visitor[word] = start
            word = heads[word]
        if first_visitor[word] == start:
            return False
    return several_roots or heads[1:].count(0) == 1


class _Contraction:
    """A node is a word, or a cycle of earlier nodes. Each takes its best head from outside it."""

    def __init__(self, table: np.ndarray) -> None:
        self.size = len(table)
        self.scores = list(table)  # of each node, for every word as its head
        self.entries = list(np.broadcast_to(np.arange(self.size)[:, None], table.shape))
        self.best = table.argmax(axis=1).tolist()
        self.outermost = np.arange(self.size)  # the largest node around each word
        self.cycle_of: dict[int, int] = {}

    def heads(self) -> list[int]:
        rooted = {0}
        for word in range(1, self.size):
            path: list[int] = []
            node = int(self.outermost[word])
            while node not in rooted:
                if node in path:
                    start = path.index(node)
                    node = self._contract(path[start:])
                    del path[start:]
                path.append(node)
                node = int(self.outermost[self.best[node]])
            rooted.update(path)
        return self._expanded()

    def _contract(self, cycle: list[int]) -> int:
        merged = len(self.scores)
        gains = np.stack([self.scores[node] - self.scores[node][self.best[node]] for node in cycle])
        for node in cycle:
            self.outermost[self.outermost == node] = merged
            self.cycle_of[node] = merged
        scores = np.where(self.outermost == merged, -np.inf, gains.max(axis=0))
        entries = np.stack([self.entries[node] for node in cycle])
        self.entries.append(entries[gains.argmax(axis=0), np.arange(self.size)])
        self.scores.append(scores)
        self.best.append(int(scores.argmax()))
        return merged

    def _expanded(self) -> list[int]:
        """From the outside in: an arc into a cycle replaces the arcs of the nodes it enters."""
        heads = [0] * self.size
        entered: set[int] = set()
        for node in range(len(self.scores) - 1, 0, -1):
            if node not in entered:
                head = self.best[node]
                inner = int(self.entries[node][head])
                heads[inner] = head
                while inner != node:
                    entered.add(inner)
                    inner = self.cycle_of[inner]
        return heads[1:]
