"""The trees that a project's outside parser has given, and the sentences that still lack one."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from annotator.accounts.models import Project
from annotator.corpora.models import SentenceQuerySet
from annotator.learning.models import OutsideParser, OutsideTree
from annotator.learning.queries.queue import open_sentences
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Tree


def outside_parser_of(project: Project) -> OutsideParser | None:
    return OutsideParser.objects.filter(project=project).first()


def outside_trees(sentences: Iterable[int]) -> dict[tuple[int, str], Tree | None]:
    """By sentence and `words_hash`. None stands for an answer that was unusable."""
    rows = OutsideTree.objects.filter(sentence__in=list(sentences))
    return {
        (sentence, words_hash): read_sentence(conllu) if conllu else None
        for sentence, words_hash, conllu in rows.values_list("sentence", "words_hash", "conllu")
    }


def not_yet_sent(project: Project) -> SentenceQuerySet:
    """The open sentences that nobody has edited, and that the service has not parsed."""
    answers = OutsideTree.objects.filter(sentence=OuterRef("pk"), words_hash=OuterRef("words_hash"))
    return open_sentences(project).filter(~Exists(answers), edited=False)
