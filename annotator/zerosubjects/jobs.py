"""Trains a detector of zero subjects on a project's trees, and marks a corpus with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import tee

from annotator.batches.actions.batches import Pace, fill_batch
from annotator.batches.models import Batch
from annotator.batches.queries.batches import Proposed
from annotator.classifiers.jobs.results import Finding, keep_cases, keep_report, keep_trained
from annotator.classifiers.models import Tool, ToolModel
from annotator.classifiers.queries.cases import confirmed_cases
from annotator.classifiers.queries.sentences import corpus_names, in_text_order
from annotator.corpora.models import Corpus, Sentence, SentenceQuerySet
from annotator.jobs.table import Run
from annotator.learning.jobs.model_files import load_parser, read_zipped
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.detector import Detector, marked
from annotator.nlp.zerosubjects.impersonal import starter_list
from annotator.nlp.zerosubjects.modes import THRESHOLDS
from annotator.nlp.zerosubjects.parses import fair_parses
from annotator.nlp.zerosubjects.questions import Questions, gold_verbs
from annotator.nlp.zerosubjects.report import (
    curve_table,
    method_of,
    no_parser_table,
    parser_tables,
    rule_table,
    score_tables,
)
from annotator.nlp.zerosubjects.restoring import with_pronouns
from annotator.nlp.zerosubjects.suspects import suspects
from annotator.nlp.zerosubjects.trials import Answer, answers_of, cross_validated
from annotator.nlp.zerosubjects.verbs import (
    VerbClasses,
    checked_for_tags,
    has_tree,
    is_zero,
    mark_of,
    overruling,
    yes_or_no,
)
from annotator.zerosubjects.queries import held_out_trees, teaching_trees, with_confirmations


def train(run: Run, model: ToolModel) -> None:
    trees, corrections = teaching_trees(model)
    text = RunningText(list(trees.values()), corpus_names(model.project, model.corpora))
    if not trees:
        raise InputError(
            f"{text.name}: no training sentence is approved, and the answers come from approved "
            "trees. Approve some, or upload a treebank as training data."
        )
    classes = VerbClasses.read(model.verbs) or VerbClasses.suited_to(text.sentences)
    impersonal = starter_list(text.sentences) if model.impersonal is None else model.impersonal
    questions = Questions.of(text, classes, impersonal, part_of(run.progress, 0.02, 0.15))
    detector = Detector.train(questions, part_of(run.progress, 0.15, 0.2))
    settings = {"verbs": str(classes)[:200], "impersonal": impersonal}
    counts = {"examples": len(questions.verbs), "corrections": corrections}
    keep_trained(run, model, detector.save, rule_table(detector), **settings, **counts)

    rounds = cross_validated(questions, {}, part_of(run.progress, 0.2, 0.75))
    scores, *by_class = score_tables(text, classes, rounds, method_of(rounds))
    curve = curve_table(questions, part_of(run.progress, 0.75, 0.8))
    beside_parser = _beside_parser(run, model, detector, part_of(run.progress, 0.8, 1))
    keep_cases(run, model, _suspects(text, list(trees), rounds[0]))
    keep_report(run, model, [scores, beside_parser, curve, *by_class])


def _suspects(text: RunningText, ids: Sequence[int], answers: list[Answer]) -> Iterator[Finding]:
    for case in suspects(text, answers):
        tree = text.sentences[case.sentence]
        answer = yes_or_no(bool(is_zero(tree, case.place)))
        yield Finding(1 - case.confidence, ids[case.sentence], tree.words[case.place], answer)


def _beside_parser(run: Run, model: ToolModel, detector: Detector, progress: Progress) -> Table:
    """Compares the detector with the parser on dev and test data, which neither has trained on."""
    serving = run.project.serving
    if serving is None:
        return no_parser_table("The project had no parser yet. Train again once it has one.")
    text = RunningText(held_out_trees(model), "dev and test")
    try:
        verbs = gold_verbs(text, detector.classes)
    except InputError:
        verbs = []
    parses = fair_parses(load_parser(serving), text, verbs, part_of(progress, 0, 0.6))
    if not parses:
        return no_parser_table(
            "This needs approved dev or test sentences with finite verbs, which the parser never "
            "trained on. Upload or approve some, and train again."
        )
    [table] = parser_tables(answers_of(detector, text, verbs, parses, part_of(progress, 0.6, 1)))
    source = f"The sentences are dev and test data, and the parser is model {serving.number}."
    return replace(table, note=f"{table.note} {source}")


def propose(
    run: Run, model: ToolModel, batch: Batch, corpus: Corpus, sentences: SentenceQuerySet
) -> None:
    detector = read_zipped(Detector.load, str(model.file), str(model))
    detector = replace(detector, impersonal=tuple(model.impersonal or ()))
    confirmed, total = confirmed_cases(model.project, Tool.ZERO_SUBJECTS), sentences.count()
    options, doubts = run.job.payload, list[Finding]()

    def changes() -> Iterator[Proposed]:
        rows, same_rows = tee(in_text_order(sentences))
        # Where nobody has saved tags, the parser's serve.
        shown = (row.shown_tree for row in same_rows)
        tagged = checked_for_tags(shown, corpus.name, detector.classes)
        for done, (tree, row) in enumerate(zip(tagged, rows, strict=True)):
            run.progress(done / total)
            before, chances = row.saved_tree, detector.judge(tree)
            answered = with_confirmations(before, confirmed.get(row.pk, ()))
            after = marked(answered, chances, options["mode"])
            doubts.extend(_doubts(row.pk, after, chances))
            if options["pronouns"] and _keeps_its_tree(row):
                after = with_pronouns(after, detector.pronouns, detector.impersonal)
            zero = [word.id for word in after.words if mark_of(word)]
            yield Proposed(row.pk, row.version, before, after, zero)

    fill_batch(batch, changes(), Pace(run.progress, run.fenced))
    keep_cases(run, model, doubts, batch)


def _doubts(sentence: int, tree: Tree, chances: dict[int, float]) -> Iterator[Finding]:
    """The doubtful verbs: those on which the high-precision and high-recall modes differ."""
    for place, chance in chances.items():
        word = tree.words[place]
        if overruling(word) is None and THRESHOLDS["recall"] < chance <= THRESHOLDS["precision"]:
            said = bool(mark_of(word))
            yield Finding(chance if said else 1 - chance, sentence, word, yes_or_no(said))


def _keeps_its_tree(sentence: Sentence) -> bool:
    """Whether the sentence's arcs are saved.

    Only then is it safe to build an enhanced graph on them.
    """
    is_replaceable = sentence.corpus.reparse and not (sentence.edited or sentence.approved)
    return has_tree(sentence.saved_tree) and not is_replaceable
