"""What a learned rule may do to a word X, and which words that would fix or break."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from annotator.nlp.search import cues
from annotator.nlp.search.column import Column, Mask, Rows
from annotator.nlp.search.cues import CLAUSE, EDGE, HEAD, NEXT, PREVIOUS, REQUIRED, WORD, Cue
from annotator.nlp.search.features import grew_name
from annotator.nlp.search.index import Index
from annotator.nlp.search.syntax import quoted
from annotator.nlp.treebank.tree import BLANK, split_items

_TARGET_TAGS = 5  # the commonest tags of the heads that the parser missed


@dataclass(frozen=True, eq=False)
class Move:
    current: Cue  # every rule asks for the value that it replaces
    wanted: Column  # for each word, the value that the command would have to set
    fixes: Mask
    breaks: Mask
    commands: Callable[[str], str]
    title: Callable[[str], str]
    clause: str = ""
    without: str = ""

    def rule_body(self, word: int, chosen: Sequence[Cue]) -> str:
        """The text of a rule that fixes this word, and applies to all words with the same cues."""
        places: dict[str, list[str]] = {WORD: [], CLAUSE: [self.clause]}
        for cue in (self.current, *chosen):
            places.setdefault(cue.place, []).append(cue.text(word))
        label = "".join(f"-[{text}]" for text in places.pop(EDGE, [])[:1])
        clauses, required = places.pop(CLAUSE), places.pop(REQUIRED, [])
        nodes = [f"{name} [{', '.join(tests)}]" for name, tests in places.items() if tests]
        order = {PREVIOUS: f"{PREVIOUS} < {WORD}", NEXT: f"{WORD} < {NEXT}"}
        clauses += [clause for name, clause in order.items() if name in places]
        if label or HEAD in places or HEAD in "".join(clauses):
            clauses.insert(0, f"e: {HEAD} {label}-> {WORD}")
        lines = [
            f"pattern {{ {'; '.join(filter(None, dict.fromkeys(nodes + clauses)))} }}",
            *(f"with {{ {block} }}" for block in required),
            *([f"without {{ {self.without} }}"] if self.without else []),
            f"commands {{ {self.commands(self.wanted.value(word) or '')} }}",
        ]
        return "\n".join(lines)


def all_moves(parsed: Index, gold: Index) -> Iterator[Move]:
    yield from _arc_moves(parsed, gold)
    items = (item for cell in gold.columns["feats"].values for item in split_items(cell or BLANK))
    features = sorted({grew_name(item.partition("=")[0]) for item in items if "=" in item})
    for name in ("upos", "xpos", "lemma", *features):
        if name.isidentifier() and gold.feature(name).codes.any():
            yield from _feature_moves(parsed, gold, name, may_agree=name in features)


def _feature_moves(parsed: Index, gold: Index, name: str, *, may_agree: bool) -> Iterator[Move]:
    words, column = parsed.words, parsed.feature(name)
    now, wanted = column.at(words), gold.feature(name).at(gold.words)
    is_right = now.same_as(wanted)
    spelled = Column.of(f"{name}={quoted(v)}" if v else f"upos, !{name}" for v in now.values)
    current = Cue(WORD, spelled.at(now.codes))
    target = f"{WORD}.{name}"
    yield Move(
        current,
        wanted,
        ~is_right,
        is_right,
        lambda value: f"{target} = {quoted(value)}" if value else f"del_feat {target}",
        lambda value: f"{name}_{value or 'removed'}",
    )
    if may_agree:
        heads = column.at(parsed.heads[words].clip(min=0))
        differs = (heads.codes > 0) & (now.codes > 0) & ~heads.same_as(now)
        yield Move(
            cues.relation_cue(parsed),
            Column(np.zeros(len(words), np.int32), [None]),
            differs & heads.same_as(wanted),
            differs & is_right,
            lambda _: f"{target} = {HEAD}.{name}",
            lambda _: f"{name}_agrees",
            f"{target} <> {HEAD}.{name}",
        )


def _arc_moves(parsed: Index, gold: Index) -> Iterator[Move]:
    words, heads = parsed.words, parsed.heads
    # Gold may have empty nodes, so its heads are carried over word by word.
    same_node = np.full(gold.size + 1, -1)
    same_node[gold.words], same_node[gold.starts[:-1]] = words, parsed.starts[:-1]
    true_heads = same_node[gold.heads[gold.words]]
    current, wanted = cues.relation_cue(parsed), gold.columns["deprel"].at(gold.words)
    has_head = heads[words] == true_heads
    is_right = has_head & current.values.same_as(wanted)
    yield Move(
        current,
        wanted,
        has_head & ~is_right,
        is_right,
        lambda label: f"e.label = {cues.label_text(label)}",
        lambda label: f"relabel_{label}",
    )
    for targets, clause, without in _new_heads(parsed, true_heads[~has_head]):
        moves = np.isin(targets, words) & (targets != heads[words])
        yield Move(
            current,
            wanted,
            moves & (targets == true_heads),
            moves & is_right,
            lambda label: f"del_edge e; add_edge T -[{cues.label_text(label)}]-> {WORD}",
            lambda label: f"attach_{label}",
            clause,
            without,
        )


def _new_heads(index: Index, missed: Rows) -> Iterator[tuple[Rows, str, str]]:
    """Ways to pick a new head T: its row for each word, its clauses, and a `without` block."""
    words, heads, tags = index.words, index.heads, index.columns["upos"]
    yield heads[heads[words].clip(min=0)], f"T -> {HEAD}; T [upos]", ""
    yield cues.neighbours(index, -1), f"T < {WORD}; T [upos]", ""
    yield cues.neighbours(index, 1), f"{WORD} < T", ""
    common = Counter(tags.codes[missed[missed >= 0]].tolist())
    for code, _ in common.most_common(_TARGET_TAGS):
        if not code:
            continue
        test = f"[upos={quoted(tags.values[code] or '')}]"
        rows = np.concatenate([[-1], np.flatnonzero(tags.codes == code), [-1]])
        before = rows[np.searchsorted(rows[1:-1], words, "left")]
        after = rows[np.searchsorted(rows[1:-1], words, "right") + 1]
        for nearest, first, last in ((before, "T", WORD), (after, WORD, "T")):
            is_near = (nearest >= 0) & (index.sentence_of[nearest] == index.sentence_of[words])
            between = f"B$ {test}; {first} << B$; B$ << {last}"
            yield np.where(is_near, nearest, -1), f"T {test}; {first} << {last}", between
