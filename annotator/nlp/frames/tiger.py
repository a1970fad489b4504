"""A dependency tree as a TIGER graph, in which each word with dependents heads a phrase."""

import re
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, SubElement

from annotator.nlp.frames.xml_reading import attribute, fault
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.tree import BLANK, Token, Tree

# A terminal's attributes, in the order of CoNLL-U's columns. They keep every cell as it is.
FEATURES = ("word", "lemma", "pos", "xpos", "morph", "head", "deprel", "deps", "misc")
HEAD_EDGE, NO_LABEL, TOP = "HD", "--", "VROOT"
_FIRST_PHRASE = 5000  # TIGER's 500 would meet the words of a long sentence


class Graph:
    """A tree as a TIGER graph, for writing.

    A word without a head, or on a cycle, hangs from the top.
    """

    def __init__(self, sentence: Tree, name: str) -> None:
        self._words, self._name = sentence.words, name
        self._below: dict[int, list[int]] = {0: []}
        numbers = range(1, len(self._words) + 1)
        loose = [n for n in numbers if self._words[n - 1].head_id not in numbers]
        for top in (*loose, *numbers):
            if top not in self._below:
                self._below[0].append(top)
                self._descend(top, sentence)

    def _descend(self, top: int, sentence: Tree) -> None:
        found = [top]
        for word in found:
            self._below[word] = [
                w for w in sentence.children(word) if w != top and w not in self._below
            ]
            found += self._below[word]

    def terminal(self, word: int) -> str:
        return f"{self._name}_{word}"

    def node(self, word: int) -> str:
        """The id of the phrase that a word heads, or of the word itself if it heads none."""
        return (
            f"{self._name}_{_FIRST_PHRASE + word}"
            if self._below[word] or not word
            else self.terminal(word)
        )

    def covering(self, words: Collection[int]) -> Iterator[str]:
        """The fewest nodes that cover just these words."""
        downwards = [0]
        for word in downwards:
            downwards += self._below[word]
        whole: set[int] = set()
        for word in reversed(downwards):
            if word in words and whole.issuperset(self._below[word]):
                whole.add(word)
        inner = {each for word in whole for each in self._below[word]}
        for word in sorted(set(words) - inner):
            yield self.node(word) if word in whole else self.terminal(word)

    def element(self) -> Element:
        graph = Element("graph", root=self.node(0))
        terminals, phrases = SubElement(graph, "terminals"), SubElement(graph, "nonterminals")
        for number, word in enumerate(self._words, start=1):
            cells = dict(zip(FEATURES, map(str, word[1:]), strict=False))
            SubElement(terminals, "t", {"id": self.terminal(number), **cells})
        for head in (*(word for word in sorted(self._below) if word and self._below[word]), 0):
            category = self._words[head - 1].upos if head else TOP
            phrase = SubElement(phrases, "nt", id=self.node(head), cat=category)
            if head:
                SubElement(phrase, "edge", label=HEAD_EDGE, idref=self.terminal(head))
            for below in self._below[head]:
                label = self._words[below - 1].deprel
                SubElement(phrase, "edge", label=label, idref=self.node(below))
        return graph


class ReadGraph:
    """The words of an `<s>`, and which of them each node covers."""

    def __init__(self, sentence: Element, name: str) -> None:
        self._name = name
        self._terminals = list(sentence.iter("t"))
        if not self._terminals:
            raise fault(sentence, name, "the sentence has no <t> elements")
        self._numbers = {
            attribute(t, "id", name): n for n, t in enumerate(self._terminals, start=1)
        }
        for split in sentence.iter("splitword"):  # a part of a word stands for the word
            whole = self._numbers.get(split.get("idref", ""))
            self._numbers |= {part.get("id", ""): whole for part in split if whole}
        self._edges = {attribute(nt, "id", name): nt.findall("edge") for nt in sentence.iter("nt")}
        self._root = next((graph.get("root", "") for graph in sentence.iter("graph")), "")
        self.is_dependency_tree = all("head" in terminal.attrib for terminal in self._terminals)

    def covered(self, reference: Element) -> list[int]:
        found, seen, references = set(), set(), [reference]
        for each in references:
            node = attribute(each, "idref", self._name)
            if node in self._numbers:
                found.add(self._numbers[node])
            elif node not in self._edges:
                raise fault(each, self._name, f"this sentence has no node {node[:40]}")
            elif node not in seen:
                seen.add(node)
                references += self._edges[node]
        return sorted(found)

    def words(self) -> list[Token]:
        if self.is_dependency_tree:
            return [
                CONLLU.token([str(number), *(_cell(terminal.get(name)) for name in FEATURES)])
                for number, terminal in enumerate(self._terminals, start=1)
            ]
        arcs = self._arcs()
        return [
            Token(
                str(number),
                form=_cell(terminal.get("word")),
                lemma=_label(terminal.get("lemma")),
                xpos=_label(terminal.get("pos")),
                feats=_label(terminal.get("morph")),
                head=arcs.get(number, (BLANK, BLANK))[0],
                deprel=arcs.get(number, (BLANK, BLANK))[1],
            )
            for number, terminal in enumerate(self._terminals, start=1)
        ]

    def _arcs(self) -> dict[int, tuple[str, str]]:
        """The arcs of the phrases that say which part is their head.

        The parser fills in the rest.
        """
        arcs = {}
        for phrase, edges in self._edges.items():
            head = self._head_of(phrase)
            for edge in edges:
                word = self._head_of(edge.get("idref", ""))
                if head and word and word != head:
                    arcs[word] = (str(head), _label(edge.get("label")))
        if root := self._head_of(self._root):
            arcs[root] = ("0", "root")
        return arcs

    def _head_of(self, node: str) -> int | None:
        for _ in range(len(self._edges)):
            edges = self._edges.get(node, [])
            heads = [e for e in edges if e.get("label", "").lower() in ("hd", "head")] or edges
            if len(heads) != 1:
                break
            node = heads[0].get("idref", "")
        return self._numbers.get(node)


def _cell(value: str | None) -> str:
    return re.sub(r"[\t\r\n]", " ", value or "").strip(" ") or BLANK


def _label(value: str | None) -> str:
    return BLANK if value in (NO_LABEL, "-") else _cell(value)
