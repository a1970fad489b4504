"""Coreference mentions, which MISC marks with brackets.

`Entity=(e1-person-2` stands on a mention's first word and `Entity=e1)` on its last. The editor's
twin of this module is `editor/tree/mentions.js`.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from annotator.nlp.treebank.tree import Token, Tree, join_items, split_items

_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)")
_PART = re.compile(r"(.+)\[(\d{1,4})/\d+\]")
_POSITIONS = re.compile(r"\d{1,4}(,\d{1,4})*")
_LINKS = ("Bridge", "SplitAnte")


@dataclass
class _Mention:
    entity: str
    fields: list[str]  # what follows the entity's id in the opening bracket
    parts: list[list[str]] = field(default_factory=list)  # several if it is discontinuous
    links: list[tuple[str, str]] = field(default_factory=list)  # such as ("Bridge", "e1<e2")

    @property
    def nodes(self) -> list[str]:
        return [node for part in self.parts for node in part]

    @property
    def head_field(self) -> int | None:
        """CorefUD's `head` and GUM's `minspan`: the first field after the type with numbers."""
        numeric = (i for i, each in enumerate(self.fields) if i and _POSITIONS.fullmatch(each))
        return next(numeric, None)

    @property
    def heads(self) -> list[str]:
        positions = self.fields[self.head_field].split(",") if self.head_field else []
        return [node for at, node in enumerate(self.nodes, start=1) if str(at) in positions]

    def within(self, kept: Container[str]) -> "_Mention":
        parts = ([node for node in part if node in kept] for part in self.parts)
        cut = replace(self, fields=list(self.fields), parts=list(filter(None, parts)))
        if self.head_field and self.heads:
            positions = (cut.nodes.index(head) + 1 for head in self.heads if head in kept)
            cut.fields[self.head_field] = ",".join(map(str, positions))
        return cut


def with_mentions_cut(sentence: Tree, cut: int) -> Tree:
    """Shorten each mention that spans the line at index `cut` to the side that has its head."""
    first_half = {token.id for token in sentence.tokens[:cut]}
    second_half = {token.id for token in sentence.tokens[cut:]}
    mentions = _read(sentence) or []
    whole = [m for m in mentions if (m.nodes[0] in first_half) == (m.nodes[-1] in first_half)]
    if len(whole) == len(mentions):
        return sentence
    kept = list(whole)
    for mention in mentions:
        if mention not in whole:
            head = (mention.heads or mention.nodes)[0]
            shorter = mention.within(first_half if head in first_half else second_half)
            if not any(_may_not_share_span(shorter, other) for other in kept):
                kept.append(shorter)
    return replace(sentence, tokens=tuple(_written(token, kept) for token in sentence.tokens))


def _may_not_share_span(a: _Mention, b: _Mention) -> bool:
    """CorefUD, whose head field comes right after the type, allows one mention on a span."""
    return a.parts == b.parts and (a.entity == b.entity or a.head_field == 1)


def _read(sentence: Tree) -> list[_Mention] | None:
    """None if the brackets do not pair."""
    mentions: list[_Mention] = []
    unclosed: list[tuple[str, list[str]]] = []
    for token in sentence.tokens:
        if token.is_multiword:
            continue
        for _, nodes in unclosed:
            nodes.append(token.id)
        for opening, closes, closing in _BRACKET.findall(_value(token, "Entity")):
            if closing:
                places = [at for at, (label, _) in enumerate(unclosed) if label == closing]
                if not places:
                    return None
                del unclosed[places[-1]]
            elif (mention := _opened(opening, mentions)) is None:
                return None
            else:
                mention.parts.append(nodes := [token.id])
                unclosed += [] if closes else [(opening.partition("-")[0], nodes)]
        if not _read_links(token, mentions):
            return None
    return None if unclosed else mentions


def _opened(bracket: str, mentions: list[_Mention]) -> _Mention | None:
    """The mention that a bracket opens a part of. A new one is added to the list."""
    label, *fields = bracket.split("-")
    entity, part = match.groups() if (match := _PART.fullmatch(label)) else (label, "1")
    if part == "1":
        mentions.append(_Mention(entity, fields))
    fitting = (m for m in reversed(mentions) if (m.entity, len(m.parts) + 1) == (entity, int(part)))
    return next(fitting, None)


def _read_links(token: Token, mentions: Sequence[_Mention]) -> bool:
    """A link stands where the mention of its target starts. False if none starts there."""
    for name in _LINKS:
        for link in filter(None, _value(token, name).split(",")):
            starting = [mention for mention in mentions if mention.nodes[0] == token.id]
            if not starting:
                return False
            target = link.partition("<")[2].partition(":")[0]
            owner = next((each for each in starting if each.entity == target), starting[0])
            owner.links.append((name, link))
    return True


def _written(token: Token, mentions: Sequence[_Mention]) -> Token:
    spans = [
        (nodes, m.entity + (f"[{part}/{len(m.parts)}]" if len(m.parts) > 1 else ""), m.fields)
        for m in mentions
        for part, nodes in enumerate(m.parts, start=1)
        if token.id in (nodes[0], nodes[-1])
    ]
    openings, whole, ends = [], [], list[str]()
    for nodes, label, fields in sorted(spans, key=lambda span: -len(span[0])):
        opening = "(" + "-".join([label, *fields])
        if len(nodes) == 1:
            whole.append(f"{opening})")
        elif token.id == nodes[0]:
            openings.append(opening)
        else:
            ends.insert(0, f"{label})")
    # This order of brackets is the one that UD's validator asks for.
    brackets = [*ends, *openings, *whole] if openings else [*whole, *ends]
    if sorted(brackets) != sorted(each[0] for each in _BRACKET.finditer(_value(token, "Entity"))):
        token = _with_value(token, "Entity", "".join(brackets))
    links = [link for m in mentions if m.nodes[0] == token.id for link in m.links]
    for name in _LINKS:
        token = _with_value(token, name, ",".join(link for kind, link in links if kind == name))
    return token


def _value(token: Token, name: str) -> str:
    entries = (item.partition("=") for item in split_items(token.misc))
    return next((value for key, _, value in entries if key == name), "")


def _with_value(token: Token, name: str, value: str) -> Token:
    """A new entry goes in alphabetical order. An empty value removes the entry."""
    if _value(token, name) == value:
        return token
    items = split_items(token.with_misc(name, None).misc)
    place = next((at for at, item in enumerate(items) if item > name), len(items))
    items[place:place] = [f"{name}={value}"] if value else []
    return token._replace(misc=join_items(items))
