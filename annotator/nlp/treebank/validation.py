"""Linguistic checks: UD's own validator, or a project's inventory of labels."""

import logging
import threading
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from udtools import Validator
from udtools.incident import Incident
from udtools.state import State

from annotator.nlp.treebank.structure import Problem, Severity
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items
from annotator.nlp.treebank.writing import write_sentence

LABEL_NAMES = {"upos": "UPOS tag", "xpos": "XPOS tag", "feats": "feature", "deprel": "relation"}
OPTIONAL_COMMENTS = ("missing-sent-id", "missing-text")
_UNIVERSAL_LEVEL = 3  # levels 4 and 5 need a language's own lists

# udtools keeps the test under way in class attributes, which threads would share.
_one_at_a_time = threading.Lock()
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finding:
    test: str  # the validator's name for it, such as `missing-sent-id`
    message: str
    word: str | None
    is_error: bool


@lru_cache(maxsize=8)
def _validator(language: str) -> Validator:
    validator = Validator(lang=language, output=None)
    if language == "ud" or not validator.data.is_known_language(language):
        validator.lang, validator.level = "ud", _UNIVERSAL_LEVEL
    return validator


def is_known_language(language: str) -> bool:
    return _validator(language).data.is_known_language(language)


def ud_findings(sentence: Tree, language: str) -> list[Finding]:
    """What UD's validator says of a whole tree. An unknown language gets the universal checks."""
    lines = write_sentence(sentence).split("\n")[:-1]
    state = State()
    state.current_line = len(lines)
    with _one_at_a_time:
        try:
            _validator(language).validate_sentence(lines, state)
        except Exception:  # it builds a Udapi tree, which odd DEPS or MISC cells can break
            logger.debug("The UD validator stopped early", exc_info=True)
            if not state.error_tracker:
                message = "The UD validator could not read this sentence; check DEPS and MISC."
                return [Finding("unreadable", message, None, is_error=True)]
    return [_finding(incident, sentence) for incident in state.error_tracker]


def _finding(incident: Incident, sentence: Tree) -> Finding:
    index = incident.lineno - len(sentence.comments) - 1
    word = sentence.tokens[index].id if 0 <= index < len(sentence.tokens) else None
    return Finding(incident.testid, incident.message, word, incident.is_error())


def ud_warnings(sentence: Tree, language: str) -> list[Problem]:
    """For the editor, where a missing `sent_id` or `text` is nothing to nag about."""
    return [
        Problem(Severity.WARNING, finding.message, finding.word)
        for finding in ud_findings(sentence, language)
        if finding.test not in OPTIONAL_COMMENTS
    ]


def ud_labels(language: str) -> dict[str, list[str]]:
    """The tags, relations and features that UD permits in a language."""
    data = _validator(language).data
    features = [
        f"{name}={value}"
        for name, feature in data.get_feats_for_language(language).items()
        if feature["permitted"]
        for value in feature["uvalues"] + feature["lvalues"]
    ]
    relations = {*data.udeprel, *data.get_deprel_for_language(language)}
    return {"upos": sorted(data.upos), "deprel": sorted(relations), "feats": sorted(features)}


def labels_of(word: Token) -> Iterator[tuple[str, str]]:
    """Each column with a label in it. FEATS gives one pair per feature."""
    for column in LABEL_NAMES:
        cell = getattr(word, column)
        values = split_items(cell) if column == "feats" else [cell]
        yield from ((column, value) for value in values if value != BLANK)


def inventory_warnings(
    sentence: Tree,
    known: Mapping[str, Collection[str]],
    forbidden: Collection[tuple[str, str]],
) -> Iterator[Problem]:
    """A column with no known labels yet accepts any."""
    for word in sentence.words:
        for column, value in labels_of(word):
            if (column, value) in forbidden:
                verdict = "is not allowed in this project"
            elif known.get(column) and value not in known[column]:
                verdict = "is new to this project"
            else:
                continue
            yield Problem(
                Severity.WARNING, f"The {LABEL_NAMES[column]} {value} {verdict}.", word.id
            )
