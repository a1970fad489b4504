"""Finds the enhanced arcs that a basic tree suggests, and asks a judge about each.

The five steps are those of UD's guidelines (universaldependencies.org/u/overview/enhanced-syntax):
markers in labels, shared heads of conjuncts, relative clauses, shared dependents of conjuncts, and
controlled subjects. Each step builds on the arcs that the earlier ones gave. Gapping is left out,
since it needs empty nodes.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from annotator.nlp.enhanced.markers import marker_clues, spellings
from annotator.nlp.treebank.graph import is_loose
from annotator.nlp.treebank.tree import Token, Tree, main_type

MIRROR = "label"  # the question about a basic arc's own label
_SUBJECTS, _OBJECTS = ("nsubj", "csubj"), ("obj", "iobj")
_NEVER_SHARED = ("conj", "cc", "punct", "goeswith", "fixed", "ref", "orphan", "reparandum")
_PRONOUN_TAGS = ("PRON", "DET", "ADV")
_MOST_ARCS_A_WORD = 12  # bounds the work on long lists within lists

Graph = dict[int, dict[int, str]]  # for each word, its heads with their relations


class Question(NamedTuple):
    """Whether the graph has an arc from `head` to `word`, and with which label."""

    head: int
    word: int
    clues: tuple[object, ...]  # the kind of arc, then facts about it from general to specific
    labels: Mapping[str, str]  # ways to label it, by name; the first is the plainest


Judge = Callable[[Question], str | None]


def derive(tree: Tree, judge: Judge) -> Graph:
    """Words without a basic arc, and words on a cycle, get no enhanced arcs."""
    return _Derivation(tree, judge).graph


class _Derivation:
    def __init__(self, tree: Tree, judge: Judge) -> None:
        self._tree, self._judge = tree, judge
        self.graph: Graph = defaultdict(dict)
        self._dependents: dict[int, dict[int, str]] = defaultdict(dict)
        below_loose = (each for top in tree.children(None) for each in tree.descendants(top))
        words = [n for n in (*tree.descendants(0), *below_loose) if not is_loose(self._word(n))]
        conjuncts = [n for n in words if self._is(n, "conj") and self._head(n)]
        for word in words:
            self._label(word)
        for word in conjuncts:
            self._share_heads(word)
        for word in words:
            if self._is(word, "acl") or self._word(word).deprel.endswith(":relcl"):
                self._resolve_relative(word)
        for word in conjuncts:
            self._share_dependents(word)
        for word in words:
            for head, relation in list(self.graph[word].items()):
                if main_type(relation) == "xcomp" and head:
                    self._control_subject(word, head)

    def _word(self, number: int) -> Token:
        return self._tree.words[number - 1]

    def _head(self, number: int) -> int:
        return self._word(number).head_id or 0

    def _is(self, number: int, *relations: str) -> bool:
        return main_type(self._word(number).deprel) in relations

    def _having(self, head: int, *relations: str) -> list[int]:
        """A word's dependents in the graph so far, by these relations."""
        return [n for n, label in self._dependents[head].items() if main_type(label) in relations]

    def _ask(self, question: Question) -> str | None:
        head, word = question.head, question.word
        arcs = self.graph[word]
        if head == word or head in arcs or len(arcs) >= _MOST_ARCS_A_WORD:
            return None
        if label := self._judge(question):
            arcs[head] = self._dependents[head][word] = label
        return label

    def _label(self, word: int) -> None:
        """`obl` may become `obl:with`, and `conj` `conj:and`."""
        relation, head = self._word(word).deprel, self._head(word)
        clues = (MIRROR, *marker_clues(self._tree, word, relation))
        if not self._ask(Question(head, word, clues, spellings(self._tree, word, relation))):
            self.graph[word][head] = self._dependents[head][word] = relation

    def _share_heads(self, conjunct: int) -> None:
        """In “buys tea and milk”, “milk” is an object too."""
        first = self._head(conjunct)
        for head, label in list(self.graph[first].items()):
            relation = self._word(first).deprel if head == self._head(first) else label
            own = spellings(self._tree, conjunct, relation)
            kind, has_marker, *_ = marker_clues(self._tree, conjunct, relation)
            clues = ("shared head", head == 0, kind == "conj", kind, has_marker, relation)
            self._ask(Question(head, conjunct, clues, {"same": label, **own}))

    def _resolve_relative(self, clause: int) -> None:
        """In “rules that bind”, “rules” is the subject of “bind”, and “that” refers to it."""
        antecedent, relation = self._head(clause), self._word(clause).deprel
        if not antecedent:
            return
        pronoun = self._relative_pronoun(clause)
        if pronoun:
            token = self._word(pronoun)
            clues = ("ref", "PronType=Rel" in token.feats, relation, token.form.lower())
            if self._ask(Question(antecedent, pronoun, clues, {"ref": "ref"})):
                self._stand_in(antecedent, pronoun)
                return
        if relation.endswith(":relcl"):
            self._fill_gap(antecedent, clause)

    def _relative_pronoun(self, clause: int) -> int | None:
        """A word marked as relative, or else the pronoun or adverb that opens the clause."""
        inside = [clause]
        for word in inside:
            children = self._tree.children(word)
            inside += (n for n in children if not self._is(n, "acl", "advcl", "conj", "punct"))
        ordered = sorted(n for n in inside if not self._is(n, "case", "cc"))
        marked = (n for n in ordered if n != clause and "PronType=Rel" in self._word(n).feats)
        opening = ordered[0]
        can_open = opening != clause and self._word(opening).upos in _PRONOUN_TAGS
        return next(marked, opening if can_open and self._head(clause) < opening else None)

    def _stand_in(self, antecedent: int, pronoun: int) -> None:
        head, token = self._head(pronoun), self._word(pronoun)
        if label := self.graph[pronoun].pop(head, None):
            del self._dependents[head][pronoun]
            clues = ("antecedent", main_type(label), label, token.form.lower())
            self._ask(Question(head, antecedent, clues, {"same": label}))

    def _fill_gap(self, antecedent: int, clause: int) -> None:
        """In “the book I read”, “book” is the object of the innermost verb."""
        verb = clause
        while inner := self._having(verb, "xcomp", "ccomp"):
            if self._head(inner[0]) != verb or inner[0] < verb:
                break
            verb = inner[0]
        has_subject = bool(self._having(clause, *_SUBJECTS))
        stranded = [n for n in self._having(verb, "obl") if self._word(n).upos == "ADP"]
        clues = (
            "gap",
            (self._word(clause).deprel, has_subject, bool(self._having(verb, "obj")), not stranded),
            self._word(verb).upos,
            self._word(antecedent).lemma,
        )
        self._ask(Question(verb, antecedent, clues, {}))

    def _share_dependents(self, conjunct: int) -> None:
        """In “she sings and dances”, “she” is the subject of “dances” too."""
        first = self._head(conjunct)
        token = self._word(conjunct)
        own = {main_type(label) for label in self._dependents[conjunct].values()}
        for word, label in list(self._dependents[first].items()):
            kind = main_type(label)
            if kind in _NEVER_SHARED:
                continue
            side = "before" if word < first else "between" if word < conjunct else "after"
            has_own = kind in own or (kind in _SUBJECTS and not own.isdisjoint(_SUBJECTS))
            is_passive = "aux:pass" in self._dependents[conjunct].values()
            clues = (
                "shared dependent",
                (side, has_own),
                kind,
                (token.upos == self._word(first).upos, not own.isdisjoint((*_SUBJECTS, "expl"))),
                (label, token.upos, is_passive, "aux" in own or "cop" in own),
                (_verb_form(token), _verb_form(self._word(first))),
            )
            self._ask(Question(conjunct, word, clues, {"same": label}))

    def _control_subject(self, verb: int, head: int) -> None:
        """In “she wants to go”, “she” is the subject of “go”; in “asks him to go”, “him” is."""
        objects = self._having(head, "obj") or self._having(head, "iobj")
        is_passive = "aux:pass" in self._dependents[verb].values()
        for word in self._having(head, *_SUBJECTS, *_OBJECTS):
            relation = self._dependents[head][word]
            subject = "csubj" if relation.startswith("csubj") else "nsubj"
            labels = {
                "plain": subject,
                "xsubj": f"{subject}:xsubj",
                "passive xsubj": f"{subject}{':pass' * is_passive}:xsubj",
            }
            is_controller = word in objects or not objects
            clues = (
                "controlled subject",
                is_controller,
                (relation == "nsubj:outer", bool(self._having(head, "expl"))),
                self._word(verb).upos,
                self._word(head).lemma,
            )
            self._ask(Question(verb, word, clues, labels))


def _verb_form(word: Token) -> str:
    return word.feats.partition("VerbForm=")[2].partition("|")[0]
