"""The job that splits waiting raw text again with the serving model's tokeniser."""

from collections.abc import Iterator

from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.resplitting import Resplit, store_resplits
from annotator.corpora.actions.triggers import tree_changed
from annotator.corpora.models import Sentence
from annotator.corpora.queries.waiting_text import in_use, next_sentences, split_by_others
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.jobs.model_files import load_parser
from annotator.nlp.rawtext.resplitting import split_again
from annotator.nlp.rawtext.tokeniser import Tokeniser

_SENTENCES_A_WRITE = 12  # keeps each transaction short


def resplit_text(run: Run) -> None:
    if serving := run.project.serving:
        resplit_with(run, load_parser(serving).tokeniser)


def resplit_with(run: Run, tokeniser: Tokeniser) -> None:
    """Do the next few sentences, and queue again behind more urgent jobs if any are left."""
    project, edition = run.project, tokeniser.edition
    waiting = split_by_others(project, edition)
    sentences = next_sentences(waiting)
    used = in_use([sentence.pk for sentence in sentences])
    used |= {
        each.pk for each in sentences if each.saved_tree != each.saved_tree.without_annotation()
    }
    done, has_changed = set(used), False
    for neighbours in _neighbours([each for each in sentences if each.pk not in used]):
        trees = [each.saved_tree for each in neighbours]
        legal, by_line = project.legal_sentence_ends, neighbours[0].corpus.by_line
        resplits = [
            Resplit(neighbours[old.start : old.stop], new)
            for old, new in split_again(trees, tokeniser, legal=legal, by_line=by_line)
        ]
        for some in _in_writes(resplits):
            if any(each.trees for each in some):
                with run.fenced():
                    has_changed |= store_resplits(some, edition)
            else:
                done.update(sentence.pk for each in some for sentence in each.sentences)
    with run.fenced():
        Sentence.objects.filter(pk__in=done, tokenised_by__gt="").update(tokenised_by=edition)
        if has_changed:
            tree_changed(project)
            request_job(project, kinds.REPARSE)
        if waiting.exists():
            request_job(project, kinds.RESPLIT)
    if has_changed and project.double_share:
        plan_doubles(project)


def _neighbours(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Runs with no other sentence between them, each within one document."""
    start = 0
    for end, sentence in enumerate(sentences, start=1):
        following = [(each.document_id, each.position) for each in sentences[end : end + 1]]
        if following != [(sentence.document_id, sentence.position + 1)]:
            yield sentences[start:end]
            start = end


def _in_writes(resplits: list[Resplit]) -> Iterator[list[Resplit]]:
    some, size = [], 0
    for each in resplits:
        some.append(each)
        if (size := size + len(each.trees)) >= _SENTENCES_A_WRITE:
            yield some
            some, size = [], 0
    if some:
        yield some
