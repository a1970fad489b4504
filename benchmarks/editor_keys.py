"""Corrects sentences to gold by key presses alone, and counts them.

The script knows the gold tree, reads from left to right, and makes no slips. It chooses among what
the page shows: the offered arcs and analyses, hint letters, and the rows of an open list.
"""

from collections import Counter
from collections.abc import Sequence

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Token, Tree, split_items
from benchmarks.editor_session import Session
from benchmarks.tables import print_heading, print_row

ARC = ("head", "deprel")
TAGS = ("upos", "lemma", "xpos", "feats")
NEAR = 2  # a word this many presses of one key away is not worth a hint
MOST_ROUNDS = 12  # on one word, after which the script is going in circles

_WORDS = "state.sentence.tokens.filter(({ id }) => /^\\d+$/.test(id)).map((w) => [%s])"
_ROWS = """[...document.querySelectorAll('.picker li')].map((row) => ({
  key: row.querySelector('kbd')?.textContent, value: row.querySelector('b').textContent,
  about: row.querySelector('span').textContent, active: row.ariaSelected === 'true'}))"""
_ANALYSES = """[...document.querySelectorAll('.analyses [data-detail]')].map(
  (offer) => [offer.querySelector('kbd').textContent, offer.dataset.detail.split('  ')])"""


def _cells(word: Token, columns: Sequence[str]) -> list[str]:
    return [getattr(word, column) for column in columns]


def _features(cell: str) -> dict[str, str]:
    return {name: value for name, _, value in (item.partition("=") for item in split_items(cell))}


def _differing_features(have: str, wanted: str) -> list[str]:
    first, second = _features(have), _features(wanted)
    return sorted(name for name in first | second if first.get(name) != second.get(name))


def _distance(analysis: Sequence[str], word: Token) -> int:
    """About how many presses it takes from an analysis to the word's."""
    upos, lemma, xpos, feats = analysis
    features = len(_differing_features(feats, word.feats))
    return (
        2 * (upos != word.upos)
        + 3 * (lemma != word.lemma)
        + 2 * (xpos != word.xpos and not features)
        + (2 + 2 * features if features else 0)
    )


class Corrector:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.counts: Counter[str] = Counter()
        self._purpose = ""

    def press(self, *keys: str) -> None:
        for key in keys:
            self.counts[self._purpose] += 1
            keyboard = self.session.page.keyboard
            (keyboard.type if len(key) == 1 else keyboard.press)(key)

    def wrong(self, gold: Tree, columns: Sequence[str]) -> list[Token]:
        """The gold words that the editor has otherwise, once the parser has answered."""
        shown = self.session.read_settled(_WORDS % ", ".join(f"w.{each}" for each in columns))
        pairs = zip(gold.words, shown, strict=True)
        return [word for word, cells in pairs if _cells(word, columns) != cells]

    def correct(self, gold: Tree) -> None:
        self.counts["words"] += len(gold.words)
        self.counts["wrong arcs"] += len(self.wrong(gold, ARC))
        self.counts["wrong analyses"] += len(self.wrong(gold, TAGS))
        passed = 0
        while wrong := self.wrong(gold, ARC + TAGS):
            word = next((each for each in wrong if int(each.id) >= passed), wrong[0])
            passed = int(word.id)
            self._purpose = "moving"
            self._go_to(word.id)
            if self._selected(TAGS) != _cells(word, TAGS):
                self._purpose = "tags"
                self.counts["analyses corrected"] += 1
                self._retag(word)
            if self._selected(ARC) != _cells(word, ARC):
                self._purpose = "arcs"
                self.counts["arcs corrected"] += 1
                self._attach(word)

    def _selected(self, columns: Sequence[str]) -> list[str]:
        cells = ", ".join(f"modules.selected(state).{column}" for column in columns)
        return list(self.session.read_settled(f"[{cells}]"))

    def _go_to(self, word: str) -> None:
        here, doubts = self.session.read("[+state.selection, modules.needingAttention(state)]")
        steps = int(word) - here
        ahead = [each for each in doubts if int(each) > here]
        ways = [["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps)]
        if word in ahead:
            ways.append(["n"] * (ahead.index(word) + 1))
        if len(shortest := min(ways, key=len)) <= NEAR:
            self.press(*shortest)
        else:
            self._pick("g", word)

    def _pick(self, key: str, word: str) -> None:
        self.press(key)
        self.press(*self.session.read(f"modules.hintsOf(state).get('{word}')"))

    def _attach(self, word: Token) -> None:
        offered = self.session.read("modules.offeredArcs(state)")
        heads = [arc["head"] for arc in offered]
        is_offered = any([arc["head"], arc["relation"]] == _cells(word, ARC) for arc in offered)
        is_misplaced = self._selected(["head"]) != [word.head]
        if is_offered or (is_misplaced and word.head in heads):
            self.press(str(heads.index(word.head) + 1))
        elif is_misplaced and word.head == "0":
            self.press("0")
        elif is_misplaced:
            self._pick("h", word.head)
        if self._selected(["deprel"]) != [word.deprel]:
            if not self.session.read(_ROWS):
                self.press("r")
            self._choose(word.deprel)

    def _retag(self, word: Token) -> None:
        for round_ in range(MOST_ROUNDS):
            upos, lemma, xpos, feats = present = self._selected(TAGS)
            if present == _cells(word, TAGS):
                return
            offers = self.session.read(_ANALYSES) if round_ < MOST_ROUNDS / 2 else []
            best = min(((_distance(cells, word), key) for key, cells in offers), default=None)
            if best and best[0] + 1 < _distance(present, word):
                self.press(best[1])
            elif upos != word.upos:
                self.press("u")
                self._choose(word.upos)
            elif feats != word.feats:
                self._set_features(feats, word.feats)
            elif xpos != word.xpos:
                self.press("x")
                self._choose(word.xpos)
            elif lemma != word.lemma:
                self.press("l")
                if not self._take_listed(word.lemma, reach=0):
                    self.press(*word.lemma, "Enter")
        raise AssertionError(f"could not give {word.form} its tags")

    def _take_listed(self, value: str, reach: int) -> bool:
        """Take a row by its digit, or by going down to it if it is within reach."""
        rows = self.session.read(_ROWS)
        place = next((index for index, row in enumerate(rows) if row["value"] == value), None)
        active = next((index for index, row in enumerate(rows) if row["active"]), -1)
        if place is not None and rows[place].get("key"):
            self.press(rows[place]["key"])
        elif place is not None and 0 <= place - active <= reach:
            self.press(*["ArrowDown"] * (place - active), "Enter")
        else:
            return False
        return True

    def _choose(self, value: str, typed: str = "") -> None:
        """Type until the value is the active row or the next."""
        for letter in typed or value:
            if self._take_listed(value, reach=1):
                return
            self.press(letter)
        if self._take_listed(value, reach=4):
            return
        if typed:
            self.press("Control+a", *value)
        if not self._take_listed(value, reach=0):
            self.press("ArrowUp", "Enter")  # the last row is the text as typed

    def _set_features(self, have: str, wanted: str) -> None:
        self.press("f")
        present, values = _features(have), _features(wanted)
        for name in _differing_features(have, wanted):
            rows = self.session.read(_ROWS)
            named = (each for each in rows if each["value"].partition("=")[0] == name)
            row: dict[str, str] = next(named, {})
            listed = [each.partition("\xa0")[2] for each in row.get("about", "").split("\u2003")]
            value = values.get(name)
            if row.get("key") and (value is None or value in listed):
                self.press(row["key"], "0" if value is None else str(listed.index(value) + 1))
            else:
                value = value or present[name]
                start = value if value.isalpha() and value != "Yes" else ""
                self._choose(f"{name}={value}", f"{start} {name}={value}".strip().lower())
        self.press("Enter")


def correct_all(
    session: Session, sentences: list[int], golds: list[Tree], approve: bool
) -> Counter[str]:
    """Without `approve` they are saved as drafts, so that one model serves for all of them."""
    corrector = Corrector(session)
    for sentence, gold in zip(sentences, golds, strict=True):
        session.visit(sentence)
        corrector.correct(gold)
        saved = read_sentence(session.save(sentence, approve))
        assert [_cells(word, ARC + TAGS) for word in saved.words] == [
            _cells(word, ARC + TAGS) for word in gold.words
        ]
    return corrector.counts


def print_counts(rows: dict[str, Counter[str]]) -> None:
    print_heading(
        *("", "Words", "Wrong arcs", "Corrected", "Wrong analyses", "Corrected"),
        *("Presses for 100 words", "Of them, moving", "Arcs", "Tags", "For a wrong analysis"),
    )
    for name, counts in rows.items():
        shares = [100 * counts[each] / counts["words"] for each in ("moving", "arcs", "tags")]
        print_row(
            name,
            *(counts[each] for each in ("words", "wrong arcs", "arcs corrected")),
            *(counts[each] for each in ("wrong analyses", "analyses corrected")),
            *(f"{each:.0f}" for each in (sum(shares), *shares)),
            f"{counts['tags'] / max(counts['wrong analyses'], 1):.1f}",
        )
    print()
