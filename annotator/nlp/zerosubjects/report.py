"""The detector's scores beside its baselines, its learning curve and its rules."""

from collections.abc import Callable, Sequence

import numpy as np

from annotator.nlp.classifiers.folds import places
from annotator.nlp.classifiers.measuring import CURVE_SHARES, f1_of, learning_curve, share_of
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.tables.table import Cell, Row, Table, percent
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.zerosubjects.detector import Detector
from annotator.nlp.zerosubjects.fitting import fit, zero_chances
from annotator.nlp.zerosubjects.modes import MODES, THRESHOLDS
from annotator.nlp.zerosubjects.questions import Questions, Verb
from annotator.nlp.zerosubjects.trials import FOLDS, Answer
from annotator.nlp.zerosubjects.verbs import VerbClasses

MEASURES = ("Accuracy", "Precision", "Recall", "F1")
_BALANCED = THRESHOLDS["balanced"]
_BESIDE_PARSER = "With predicted tags, and beside the parser"


def measures(verbs: Sequence[Verb], said_zero: Sequence[bool]) -> list[Cell]:
    """Precision, recall and F1 are those of the zero subjects."""
    texts = [verb.text for verb in verbs]
    gold, said = np.array([verb.is_zero for verb in verbs], bool), np.array(said_zero, bool)
    return [
        share_of(texts, gold == said, np.ones_like(gold)),
        share_of(texts, gold & said, said),
        share_of(texts, gold & said, gold),
        f1_of(texts, gold & said, gold, said),
    ]


def score_tables(
    text: RunningText, classes: VerbClasses, rounds: Sequence[Sequence[Answer]], method: str
) -> list[Table]:
    """The tables of scores. `rounds` has the answers of each repetition of the cross-validation."""
    answers = [answer for one in rounds for answer in one]
    verbs = [answer.verb for answer in rounds[0]]
    note = (
        f"{method} {len(verbs):,} finite verbs, {sum(verb.is_zero for verb in verbs):,} of them "
        "with a zero subject. Gold tags; percentages, with 95% intervals over sentences."
    )
    rows = [
        *(_row(title, answers, _in_mode(mode)) for mode, title in MODES.items()),
        _row("Readable rules", answers, lambda answer: answer.by_rules),
        _row("Majority class", answers, lambda answer: answer.by_majority),
    ]
    return [
        Table("scores", "Scores", note, "Detector", MEASURES, rows, closed=MEASURES),
        *parser_tables(answers, len(rounds)),
        *_class_tables(text, classes, answers, len(rounds)),
    ]


def method_of(rounds: Sequence[Sequence[Answer]]) -> str:
    repeats = f", repeated {len(rounds)} times" if rounds[1:] else ""
    return f"Cross-validation in {FOLDS} folds of whole sentences{repeats}."


def curve_table(questions: Questions, progress: Progress) -> Table:
    place = places([verb.text for verb in questions.verbs], seed=0)
    tested = questions.only(place < 1 / FOLDS)
    rows = {}
    for share in (*CURVE_SHARES, 1):
        some = questions.only(place >= 1 - share * (1 - 1 / FOLDS))
        if some.verbs:
            weights = fit(some, part_of(progress, share / 2, share))
            said = zero_chances(tested.matrix @ weights, tested.sizes) > _BALANCED
            accuracy, *_, f1 = measures(tested.verbs, said.tolist())
            rows[len(some.verbs)] = Row(f"{len(some.verbs):,}", [accuracy, f1])
    columns = ("Accuracy", "F1")
    note = f"The balanced mode on one fold of {len(tested.verbs):,} verbs, as the data doubles."
    return learning_curve(note, "Training verbs", columns, rows.values())


def rule_table(detector: Detector) -> Table:
    rows = [
        Row(str(number), [*map(Cell, (rule.wording, rule.label, rule.decided, percent(*rule[2:])))])
        for number, rule in enumerate(detector.rules, start=1)
    ]
    columns = ("If", "The subject is", "Verbs", "% right")
    note = (
        "A decision tree: the first rule that fits decides. The counts are from the training data."
    )
    return Table("rules", "Rules", note, "Rule", columns, rows, closed=columns)


def _in_mode(mode: str) -> Callable[[Answer], bool]:
    return lambda answer: answer.chance > THRESHOLDS[mode]


def _row(title: str, answers: Sequence[Answer], says_zero: Callable[[Answer], bool | None]) -> Row:
    verbs = [answer.verb for answer in answers]
    return Row(title, measures(verbs, [bool(says_zero(answer)) for answer in answers]))


def parser_tables(answers: Sequence[Answer], repeats: int = 1) -> list[Table]:
    """A table that compares the detector with the parser, or no table if no verb was parsed."""
    parsed = [answer for answer in answers if answer.by_parser is not None]
    if not parsed:
        return []
    rows = [
        _row("Balanced, gold tags", parsed, _in_mode("balanced")),
        _row("Balanced, predicted tags", parsed, lambda a: (a.on_predicted_tags or 0) > _BALANCED),
        _row("The parser's tree", parsed, lambda answer: answer.by_parser),
        _row("Majority class", parsed, lambda answer: answer.by_majority),
    ]
    note = (
        f"On {len(parsed) // repeats:,} verbs in sentences that the parser never trained on. The "
        "predicted tags are the parser's. Its tree says “zero” where it gives a verb no subject."
    )
    return [Table("parser", _BESIDE_PARSER, note, "Detector", MEASURES, rows, closed=MEASURES)]


def no_parser_table(reason: str) -> Table:
    return Table("parser", _BESIDE_PARSER, reason, "Detector", MEASURES, [])


def _class_tables(
    text: RunningText, classes: VerbClasses, answers: Sequence[Answer], repeats: int
) -> list[Table]:
    words = [text.sentences[answer.verb.sentence].words[answer.verb.place] for answer in answers]
    names = [classes.class_of(word) for word in words]
    rows = []
    for name in classes.names:
        if some := [answer for answer, its in zip(answers, names, strict=True) if its == name]:
            scores = _row(name, some, _in_mode("balanced")).cells
            rows.append(Row(name, [*scores, Cell(len(some) // repeats)]))
    columns = (*MEASURES, "Verbs")
    note = "The balanced mode, with gold tags."
    table = Table("classes", "By verb class", note, "Class", columns, rows, closed=columns)
    return [table] if rows[1:] else []
