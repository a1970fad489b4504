"""Trains a tagset converter on a project's text, and converts a corpus with it."""

from collections.abc import Iterator
from itertools import tee

from annotator.batches.actions.batches import Pace, fill_batch
from annotator.batches.models import Batch
from annotator.batches.queries.batches import Proposed
from annotator.classifiers.jobs.results import Finding, keep_cases, keep_report, keep_trained
from annotator.classifiers.models import ToolModel
from annotator.classifiers.queries.sentences import in_text_order
from annotator.corpora.models import Corpus, Sentence, SentenceQuerySet
from annotator.jobs.table import Run
from annotator.learning.jobs.model_files import read_zipped
from annotator.nlp.errors import InputError
from annotator.nlp.progress import part_of
from annotator.nlp.tagsets.converter import Converter
from annotator.nlp.tagsets.examples import Examples
from annotator.nlp.tagsets.learners import Choice
from annotator.nlp.tagsets.lexicon import NO_LEXICON, Lexicon
from annotator.nlp.tagsets.report import cross_validation, rule_table, unaligned_tables
from annotator.nlp.tagsets.tagset import tag_of, with_tag
from annotator.nlp.treebank.tree import BLANK, Token
from annotator.tagsets.queries import Conversions, parallel_text

SURE = 0.9  # a choice with less confidence goes to a person
_NOT_COUNTED = "Dev and test sentences do not count, nor do unchecked tags from a model."
_EDITED = "A person has edited this sentence, so its tags are replaced only if you tick it."


def train(run: Run, model: ToolModel) -> None:
    lexicon = _lexicon(model)
    try:
        text, corrections = parallel_text(model)
        examples = Examples.of(text, part_of(run.progress, 0.02, 0.08))
    except InputError as error:
        raise InputError(f"{error} {_NOT_COUNTED}") from None
    converter = Converter.train(examples, part_of(run.progress, 0.08, 0.25))
    converter.check_lexicon(lexicon)
    counts = {"examples": len(examples.words), "corrections": corrections}
    keep_trained(run, model, converter.save, rule_table(converter), **counts)
    tables = cross_validation(examples, lexicon, part_of(run.progress, 0.25, 1))
    keep_report(run, model, [*tables, *unaligned_tables(text.unaligned)])


def propose(
    run: Run, model: ToolModel, batch: Batch, corpus: Corpus, sentences: SentenceQuerySet
) -> None:
    converter = read_zipped(Converter.load, str(model.file), str(model))
    conversions, total = Conversions(model), sentences.count()
    doubts: list[Finding] = []

    def changes() -> Iterator[Proposed]:
        rows, same_rows = tee(in_text_order(sentences))
        given = (conversions.with_source_tags(row, row.saved_tree) for row in same_rows)
        converted = converter.convert(given, corpus.name, _lexicon(model))
        for done, (result, row) in enumerate(zip(converted, rows, strict=True)):
            run.progress(done / total)
            checked = conversions.checked_words(row)
            chosen = {
                word: choice
                for word, choice in zip(row.saved_tree.words, result.choices, strict=True)
                if choice and word.id not in checked
            }
            doubts.extend(
                Finding(choice.confidence, row.pk, word, choice.tag)
                for word, choice in chosen.items()
                if choice.confidence < SURE
            )
            yield _change(row, model.target, chosen)

    fill_batch(batch, changes(), Pace(run.progress, run.fenced))
    keep_cases(run, model, doubts, batch)


def _change(sentence: Sentence, target: str, chosen: dict[Token, Choice]) -> Proposed:
    before = sentence.saved_tree
    changed = [word for word, choice in chosen.items() if choice.tag != tag_of(word, target)]
    after = before.with_words(with_tag(word, target, chosen[word].tag) for word in changed)
    overwrites = sentence.edited and any(tag_of(word, target) != BLANK for word in changed)
    ids = [word.id for word in changed]
    return Proposed(sentence.pk, sentence.version, before, after, ids, caution=_EDITED * overwrites)


def _lexicon(model: ToolModel) -> Lexicon:
    if not model.lexicon:
        return NO_LEXICON
    with model.lexicon.open("rb") as stream:
        return Lexicon.read(stream, model.lexicon_name)
