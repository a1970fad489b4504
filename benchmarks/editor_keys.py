"""Corrects parsed sentences to gold by key presses alone, and counts them."""

from collections import Counter
from collections.abc import Sequence

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Token, Tree, split_items
from benchmarks.editor_session import Session
from benchmarks.tables import print_heading, print_row

ARC = ("head", "deprel")
TAGS = ("upos", "xpos", "lemma", "feats")
NEAR = 2  # a word this many presses of one key away is not worth a hint

_ROWS = """[...document.querySelectorAll('.picker li')].map(
  (row) => [row.firstChild.textContent, row.ariaSelected === 'true'])"""


def _cells(word: Token, columns: Sequence[str]) -> list[str]:
    return [getattr(word, column) for column in columns]


class Corrector:
    """Knows the gold tree, goes through the wrong words in reading order, and makes no slips."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.presses: Counter[str] = Counter()
        self.corrections = 0
        self._purpose = ""

    def press(self, *keys: str) -> None:
        for key in keys:
            self.presses[self._purpose] += 1
            keyboard = self.session.page.keyboard
            (keyboard.type if len(key) == 1 else keyboard.press)(key)

    def wrong(self, gold: Tree, columns: Sequence[str]) -> list[Token]:
        """The gold words that the editor has otherwise."""
        shown = self.session.read("state.sentence.tokens.filter(({ id }) => /^\\d+$/.test(id))")
        return [
            word
            for word, cells in zip(gold.words, shown, strict=True)
            if _cells(word, columns) != [cells[column] for column in columns]
        ]

    def correct_arcs(self, gold: Tree) -> None:
        passed = 0
        while wrong := self.wrong(gold, ARC):
            word = next((each for each in wrong if int(each.id) > passed), wrong[0])
            passed = int(word.id)
            self._purpose = "move"
            self._go_to(word.id)
            self._purpose = "arc"
            self._attach(word)
            self.corrections += 1

    def correct_tags(self, gold: Tree) -> None:
        self._purpose = "tags"
        for word in self.wrong(gold, TAGS):
            self._go_to(word.id)
            for column, key in (("upos", "u"), ("xpos", "x")):
                if self._selected(column) != getattr(word, column):
                    self.press(key)
                    self._choose(getattr(word, column))
            if self._selected("lemma") != word.lemma:
                self.press("l")
                if not self._take_listed(word.lemma):
                    self.press(*word.lemma, "Enter")
            self._set_features(word.feats)

    def _selected(self, column: str) -> str:
        return str(self.session.read(f"modules.selected(state).{column}"))

    def _go_to(self, word: str) -> None:
        here = int(self._selected("id"))
        steps = int(word) - here
        doubts = self.session.read("modules.needingAttention(state)")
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
        is_misplaced = self._selected("head") != word.head
        if is_offered or (is_misplaced and word.head in heads):
            self.press(str(heads.index(word.head) + 1))
        elif is_misplaced and word.head == "0":
            self.press("0")
        elif is_misplaced:
            self._pick("h", word.head)
        if self._selected("deprel") != word.deprel:
            if not self.session.page.locator(".picker").count():
                self.press("r")
            self._choose(word.deprel)

    def _take_listed(self, value: str, reach: int = 4) -> bool:
        """Go down the open list to a value, if it is within reach."""
        rows = self.session.read(_ROWS)
        active = next((index for index, (_, is_active) in enumerate(rows) if is_active), -1)
        below = [name for name, _ in rows[max(active, 0) : active + reach + 1]]
        if value in below:
            self.press(*["ArrowDown"] * (below.index(value) + (active < 0)), "Enter")
        return value in below

    def _choose(self, value: str) -> None:
        """Type until the value is the active row or the next."""
        letters = iter(value)
        while not self._take_listed(value, reach=1):
            self.press(next(letters))

    def _set_features(self, feats: str) -> None:
        while (present := self._selected("feats")) != feats:
            have, wanted = set(split_items(present)), set(split_items(feats))
            self.press("f")
            if not self._take_listed(feats):
                self._choose(min(wanted - have or have - wanted))


def _correct_all(session: Session, golds: list[Tree], mending: bool) -> None:
    corrector = Corrector(session)
    wrong_arcs = wrong_tags = 0
    for sentence, gold in zip(session.parsed(golds), golds, strict=True):
        session.open(sentence)
        session.set_mending(mending)
        wrong_arcs += len(corrector.wrong(gold, ARC))
        wrong_tags += len(corrector.wrong(gold, TAGS))
        corrector.correct_arcs(gold)
        corrector.correct_tags(gold)
        # A draft, because an approval would change the model for the sentences that follow.
        session.page.keyboard.press("Control+s")
        session.page.get_by_text("Draft saved.").wait_for()
        saved = read_sentence(session.api.open(sentence)["conllu"])
        assert [_cells(word, ARC + TAGS) for word in saved.words] == [
            _cells(word, ARC + TAGS) for word in gold.words
        ]
    moving, fixing, tagging = (corrector.presses[name] for name in ("move", "arc", "tags"))
    arcs = (moving + fixing, (moving + fixing) / wrong_arcs, moving / wrong_arcs)
    tags = (wrong_tags, f"{tagging / wrong_tags:.1f}")
    print_row("on" if mending else "off", wrong_arcs, corrector.corrections, *arcs, *tags)


def report_keys(session: Session, golds: list[Tree]) -> None:
    print(f"{len(golds)} sentences, {sum(len(gold.words) for gold in golds)} words\n")
    print_heading(
        *("Mending", "Wrong arcs", "Corrections", "Presses", "Per wrong arc", "Of that, moving"),
        *("Words with a wrong tag or lemma", "Presses for each"),
    )
    for mending in (True, False):
        _correct_all(session, golds, mending)
    print()
