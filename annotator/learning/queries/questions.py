"""Which single words to ask people about: those whose arcs the parser is least sure of."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from annotator.accounts.models import Project, Role, User
from annotator.corpora.models import (
    HELD_OUT,
    PartialTree,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)
from annotator.corpora.queries.sentences import given_words
from annotator.learning.queries.queue import available_to
from annotator.nlp.treebank.pinning import contradicts
from annotator.nlp.treebank.tree import BLANK, Token, is_punctuation

MOST_A_SENTENCE = 3
_SURE = 0.95
_QUESTIONS = 10
_OPTIONS = 5
# A sentence's doubt is the mean of its words', so the least sure words are in doubtful sentences.
_SENTENCES_READ = 50
_MOST_READ = 500
_RECENT = timedelta(minutes=15)


@dataclass(frozen=True)
class Option:
    head: int
    relation: str
    probability: float


@dataclass(frozen=True)
class Question:
    sentence: Sentence
    word: int
    confidence: float
    options: list[Option]

    @property
    def words(self) -> tuple[Token, ...]:
        return self.sentence.saved_tree.words


def role_to_answer(project: Project) -> Role:
    """Answers train at once, so where corrections need review, only reviewers give them."""
    return Role.REVIEWER if project.require_review else Role.ANNOTATOR


def askable(sentences: SentenceQuerySet) -> SentenceQuerySet:
    """Those that nobody has saved or set aside, and whose text is not meant for dev or test."""
    held_out_copies = Sentence.objects.visible().filter(
        project=OuterRef("project"), text_hash=OuterRef("text_hash"), split__in=HELD_OUT
    )
    untouched = sentences.visible().single().filter(status=Status.NEW, split=Split.TRAIN)
    return untouched.filter(~Exists(held_out_copies))


def next_questions(project: Project, user: User) -> list[Question]:
    """The least sure first, and no two about one sentence."""
    sentences = askable(available_to(project, user)).exclude(doubt=None)
    people = _people_answering(project, user)
    own_share = sentences.alias(share=F("pk") % len(people)).filter(share=people.index(user.pk))
    return _least_sure(own_share) or _least_sure(sentences)


def _people_answering(project: Project, user: User) -> list[int]:
    """People who answer at the same time each get their own share of the sentences."""
    recent = PartialTree.objects.filter(
        created__gt=timezone.now() - _RECENT, sentence__project=project
    )
    return sorted({user.pk, *recent.values_list("author", flat=True).distinct()})


def _least_sure(sentences: SentenceQuerySet) -> list[Question]:
    unfinished = sentences.exclude(partial_tree__answers__gte=MOST_A_SENTENCE)
    ids = list(unfinished.order_by("-doubt").values_list("pk", flat=True)[:_MOST_READ])
    rows = Sentence.objects.select_related("corpus", "revision", "prediction", "partial_tree")
    found: list[Question] = []
    for start in range(0, len(ids), _SENTENCES_READ):
        some = rows.filter(pk__in=ids[start : start + _SENTENCES_READ]).order_by("pk")
        found += filter(None, map(_question_about, some))
        if len(found) >= _QUESTIONS:
            break
    return sorted(found, key=lambda question: question.confidence)[:_QUESTIONS]


def _question_about(sentence: Sentence) -> Question | None:
    if sentence.prediction is None:
        return None
    partial, guesses = sentence.standing_answers, sentence.prediction.guesses
    words = given_words(sentence)
    if len(guesses) != len(words):
        return None
    doubts = [
        (guess["confidence"], int(word.id))
        for word, guess in zip(words, guesses, strict=True)
        if word.head == BLANK
        and not is_punctuation(word.form)
        and not (partial and int(word.id) in partial.skipped)
        and guess["confidence"] < _SURE
    ]
    if not doubts:
        return None
    confidence, word = min(doubts)
    options = sorted(
        _options(sentence, word, guesses[word - 1]), key=lambda each: -each.probability
    )
    return Question(sentence, word, confidence, options[:_OPTIONS])


def _options(sentence: Sentence, word: int, guess: dict[str, Any]) -> Iterator[Option]:
    partial, several_roots = sentence.standing_answers, sentence.corpus.has_own_labels
    known = partial.tree if partial else None
    for candidate in guess["heads"]:
        head = candidate["head"]
        if not (known and contradicts(known, str(word), str(head), several_roots=several_roots)):
            for relation, probability in candidate["relations"]:
                yield Option(head, relation, candidate["probability"] * probability)
