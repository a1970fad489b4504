"""Linguistic checks: UD's own validator, or a project's inventory of labels."""

import copy
import logging
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from udapi.block.read.conllu import Conllu
from udtools.incident import Error, Incident
from udtools.state import State

from annotator.nlp.treebank.languages import ud_language
from annotator.nlp.treebank.structure import Problem, Severity
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items
from annotator.nlp.treebank.validation_bounds import BoundedValidator
from annotator.nlp.treebank.writing import write_sentence

LABEL_NAMES = {"upos": "UPOS tag", "xpos": "XPOS tag", "feats": "feature", "deprel": "relation"}
ANY_LANGUAGE = "ud"
MAX_LIVE_CHARACTERS = 200_000  # of a sentence's CoNLL-U, for a check that a person waits for
# A release adds missing comments, and the other two tests need the sentences before this one.
NOT_FOR_THE_EDITOR = ("missing-sent-id", "missing-text", "parallel-id-alt", "parallel-id-part")
# An expression for the names of the tests that look beyond one sentence, with coreference's.
TESTS_ACROSS_SENTENCES = (
    "non-unique|parallel-id-|only-sometimes|newdocpar|eorphan|without-prontype"
    "|entit|mention|bridge|splitante"
)

_MARKED = ("acl", "advcl", "conj", "nmod", "obl")  # enhanced labels may add a marker to these
_UNIVERSAL_LEVEL = 3  # levels 4 and 5 need a language's own lists
_COREFERENCE = re.compile(r"^#\s*global\.Entity\s*=|[\t|]Entity=[^|\t\n]*[()]", re.MULTILINE)
_ABOUT_THE_SENTENCE = re.compile(
    r"sent-id|parallel-id|newdoc$|newpar|newdocpar|-text$|^text-(trailing|extra)|only-sometimes"
    r"|multiple-roots|non-tree|unreadable"
)

Key = TypeVar("Key")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finding:
    test: str  # the validator's name for it, such as `missing-sent-id`
    message: str
    word: str | None  # the ID of the token concerned; None for the whole sentence
    is_error: bool
    line: int = 0


class TreebankValidator(Generic[Key]):
    """Runs UD's validator over a treebank's sentences in order, as `udvalidate` does.

    Some tests compare sentences, and some findings are confirmed only by a later sentence. So each
    sentence is given with a key, and each finding comes back with the key of its own sentence.
    An unknown language gets the universal checks. Coreference is checked from the first sentence
    that declares or has it.
    """

    def __init__(self, language: str, *, coreference: bool = True) -> None:
        self._validator = copy.copy(_loaded_validator())  # shares the lists, which are only read
        self._validator.conllu_reader = Conllu()
        if language == ANY_LANGUAGE or not is_known_language(language):
            self._validator.level = _UNIVERSAL_LEVEL
        else:
            self._validator.lang = _ud_code(language)
        self._coreference = coreference
        self._state = State()
        self._next_line = 1
        self._postponed: dict[int, tuple[Key, Finding]] = {}  # by the incident's id()

    def check(self, sentence: Tree, key: Key, line: int = 0) -> list[tuple[Key, Finding]]:
        """`line` is that of the first token in its file. By default sentences follow each other."""
        text, state = write_sentence(sentence), self._state
        line = line or self._next_line + len(sentence.comments)
        state.current_line = line + len(sentence.tokens)
        self._next_line = state.current_line + 1
        if self._coreference and not self._validator.check_coref:
            self._validator.check_coref = bool(_COREFERENCE.search(text))
        try:
            self._validator.validate_sentence(text.split("\n")[:-1], state)
        except Exception:  # it builds a Udapi tree, which odd DEPS or MISC cells can break
            logger.debug("The UD validator stopped early", exc_info=True)
            if not any(incident.is_error() for incident in state.error_tracker):
                message = "The UD validator could not read this sentence; check DEPS and MISC."
                config = self._validator.incfg
                Error(state, config, testid="unreadable", message=message, lineno=line).confirm()
        for postponed in state.delayed_feature_errors.values():
            for occurrence in reversed(postponed["occurrences"]):
                if id(incident := occurrence["incident"]) in self._postponed:
                    break
                self._postponed[id(incident)] = (key, _finding(incident, sentence, line))
        incidents, state.error_tracker = state.error_tracker, []
        return [
            self._postponed.get(id(incident)) or (key, _finding(incident, sentence, line))
            for incident in incidents
        ]

    def finish(self) -> list[Finding]:
        """The findings about the treebank as a whole."""
        self._validator.validate_end(self._state)
        return [
            Finding(each.testid, each.message, None, each.is_error(), each.lineno)
            for each in self._state.error_tracker
        ]


@cache
def _loaded_validator() -> BoundedValidator:
    return BoundedValidator(lang=ANY_LANGUAGE, output=None)


def _finding(incident: Incident, sentence: Tree, first_line: int) -> Finding:
    index = incident.lineno - first_line
    # The validator puts what concerns the comments or the whole tree on the first token's line.
    is_general = index == 0 and bool(_ABOUT_THE_SENTENCE.search(incident.testid))
    is_on_token = 0 <= index < len(sentence.tokens) and not is_general
    word = sentence.tokens[index].id if is_on_token else None
    return Finding(incident.testid, incident.message, word, incident.is_error(), incident.lineno)


def is_known_language(language: str) -> bool:
    return _loaded_validator().data.is_known_language(_ud_code(language))


def _ud_code(language: str) -> str:
    return found.code if (found := ud_language(language)) else language


def ud_findings(sentence: Tree, language: str) -> list[Finding]:
    """What UD's validator says of one whole tree, without regard to the sentences around it."""
    if len(write_sentence(sentence)) > MAX_LIVE_CHARACTERS:
        message = "This sentence is too long to check here. The validation report covers it."
        return [Finding("too-long-to-check", message, None, is_error=False)]
    found = TreebankValidator[None](language, coreference=False).check(sentence, None)
    return [finding for _, finding in found if finding.test not in NOT_FOR_THE_EDITOR]


def as_warnings(findings: Iterable[Finding]) -> list[Problem]:
    """In the editor even the validator's errors are warnings, because they block nothing."""
    return [Problem(Severity.WARNING, finding.message, finding.word) for finding in findings]


def ud_labels(language: str) -> dict[str, list[str]]:
    """The tags, relations and features that UD permits in a language."""
    data, language = _loaded_validator().data, _ud_code(language)
    features = [
        f"{name}={value}"
        for name, feature in data.get_feats_for_language(language).items()
        if feature["permitted"]
        for value in feature["uvalues"] + feature["lvalues"]
    ]
    relations = {*data.udeprel, *data.get_deprel_for_language(language)}
    return {"upos": sorted(data.upos), "deprel": sorted(relations), "feats": sorted(features)}


def enhanced_labels_like(labels: Collection[str]) -> set[str]:
    """The enhanced relations that UD permits in the language which these labels seem to be from.

    UD lists each language's markers, such as `in` of `obl:in`. Empty if no list has most of them.
    """
    data = _loaded_validator().data
    marked = {label for label in labels if label.partition(":")[0] in _MARKED and ":" in label}
    # A marker may follow a subtype, and may hold a colon itself: `obl:arg:na:acc`.
    endings = {label.split(":", cut)[-1] for label in marked for cut in (1, 2)}
    code = max(sorted(data.edeprel), key=lambda code: len(endings & data.edeprel[code].keys()))
    best: set[str] = data.get_edeprel_for_language(code) if marked else set()
    return best if len(marked & best) > 0.8 * len(marked) else set()


def labels_of(word: Token) -> Iterator[tuple[str, str]]:
    """Each column with a label in it. FEATS gives one pair per feature."""
    for column in LABEL_NAMES:
        cell = getattr(word, column)
        values = split_items(cell) if column == "feats" else [cell]
        yield from ((column, value) for value in values if value != BLANK)


def inventory_findings(
    sentence: Tree,
    known: Mapping[str, Collection[str]],
    forbidden: Collection[tuple[str, str]],
) -> Iterator[Finding]:
    """Labels that the project forbids or has never used. An unused column accepts any label."""
    for word in sentence.words:
        for column, value in labels_of(word):
            if (column, value) in forbidden:
                test, verdict = "label-not-allowed", "is not allowed in this project"
            elif known.get(column) and value not in known[column]:
                test, verdict = "label-new", "is new to this project"
            else:
                continue
            message = f"The {LABEL_NAMES[column]} {value} {verdict}."
            yield Finding(test, message, word.id, is_error=False)
