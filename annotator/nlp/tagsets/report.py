"""How well a mapping can be learned: accuracy beside a baseline, a curve, confusions and rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from annotator.nlp.classifiers.folds import folds, places
from annotator.nlp.classifiers.measuring import CURVE_SHARES, learning_curve, share_of
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.tables.table import Cell, Row, Table, percent
from annotator.nlp.tagsets.converter import Converter
from annotator.nlp.tagsets.examples import Example, Examples
from annotator.nlp.tagsets.learners import LinearLearner
from annotator.nlp.tagsets.lexicon import Lexicon
from annotator.nlp.tagsets.parallel import Stretch

FOLDS = 5
LINEAR, TREE, BASELINE = LEARNERS = ("Linear model", "Decision tree", "Most frequent tag")
GROUPS = ("All", "Ambiguous", "Non-trivial", "Unseen tag")
_MOST_CONFUSIONS = 20
_MOST_STRETCHES = 1000
_QUOTED_WORDS = 12


@dataclass(frozen=True, slots=True)
class Outcome:
    word: Example
    answers: tuple[str, ...]  # of each of LEARNERS
    groups: tuple[bool, ...]  # whether it is in each of GROUPS


def outcomes_of(converter: Converter, words: Sequence[Example], lexicon: Lexicon) -> list[Outcome]:
    converter.check_lexicon(lexicon)
    asked = [(word.context, word.place) for word in words]
    seen = {tag for targets in converter.commonest.values() for tag in targets}
    choices = zip(
        converter.linear.choose(asked, lexicon), converter.tree.choose(asked), strict=True
    )
    found = []
    for word, (linear, by_rule) in zip(words, choices, strict=True):
        targets = converter.commonest.get(word.source, [""])
        groups = (True, len(targets) > 1, word.target != targets[0], word.target not in seen)
        found.append(Outcome(word, (linear.tag, by_rule or "", targets[0]), groups))
    return found


def cross_validation(examples: Examples, lexicon: Lexicon, progress: Progress) -> list[Table]:
    texts = [word.text for word in examples.words]
    fold_of = folds(texts, FOLDS, seed=0)
    by_fold = []
    for fold in range(FOLDS):
        step = part_of(progress, 0.85 * fold / FOLDS, 0.85 * (fold + 1) / FOLDS)
        converter = Converter.train(examples.only(fold_of != fold), step)
        by_fold.append(outcomes_of(converter, examples.only(fold_of == fold).words, lexicon))
    outcomes = [outcome for some in by_fold for outcome in some]
    method = f"Cross-validation in {FOLDS} folds of whole sentences."
    curve = _curve(examples, by_fold[0], lexicon, part_of(progress, 0.85, 1))
    return [accuracy_table(outcomes, method), curve, confusion_table(outcomes)]


def accuracy_table(outcomes: Sequence[Outcome], method: str) -> Table:
    texts = [outcome.word.text for outcome in outcomes]
    groups = np.array([outcome.groups for outcome in outcomes]).T
    right = np.array([[tag == each.word.target for tag in each.answers] for each in outcomes]).T
    rows = [
        Row(name, [share_of(texts, hits & group, group) for group in groups])
        for name, hits in zip(LEARNERS, right, strict=True)
    ]
    rows.append(Row("Words", [Cell(int(group.sum())) for group in groups], summary=True))
    note = (
        f"{method} Percent of words with the whole tag right, and 95% intervals. Ambiguous: the "
        "source tag had several targets in training. Non-trivial: the right one is not its most "
        "frequent. Unseen tag: training never showed the right one."
    )
    return Table("accuracy", "Accuracy", note, "Learner", GROUPS, rows, closed=GROUPS)


def confusion_table(outcomes: Sequence[Outcome]) -> Table:
    wrong = [
        (each.word, each.answers[0]) for each in outcomes if each.answers[0] != each.word.target
    ]
    counts = Counter((word.source, word.target, chosen) for word, chosen in wrong)
    rows = []
    for kind, count in counts.most_common(_MOST_CONFUSIONS):
        forms = Counter(w.form for w, chosen in wrong if (w.source, w.target, chosen) == kind)
        source, target, chosen = kind
        cells = [Cell(target), Cell(chosen), Cell(count), Cell(percent(count, len(wrong)))]
        rows.append(Row(source, cells, note=", ".join(form for form, _ in forms.most_common(3))))
    columns = ("Right", "Chosen", "Errors", "% of errors")
    note = "The linear model's commonest errors, with some of their words." if rows else "None."
    return Table("confusions", "Confusions", note, "Source tag", columns, rows, closed=columns)


def rule_table(converter: Converter) -> Table:
    rows = [
        Row(source, [*map(Cell, (wording, rule.label, rule.decided, percent(*rule[2:])))])
        for source, rules in converter.tree.rules.items()
        for rule in rules
        for wording in [rule.wording if rules[1:] else "always"]
    ]
    columns = ("If", "Then", "Words", "% right")
    note = (
        "The decision tree, with the commonest source tags first. Of a tag's rules, the first "
        "that fits decides. The counts are from the training data."
    )
    return Table("rules", "Rules", note, "Source tag", columns, rows, closed=columns)


def unaligned_tables(stretches: Sequence[Stretch]) -> list[Table]:
    """A table of the passages that did not align, or no table if everything did."""
    rows = [
        Row(stretch.place, [Cell(quoted(stretch.forms)), Cell(len(stretch.forms))])
        for stretch in stretches[:_MOST_STRETCHES]
    ]
    columns = ("Text", "Words")
    note = f"{unaligned_summary(stretches)} The first {_MOST_STRETCHES:,} places are listed."
    table = Table("unaligned", "What does not align", note, "Place", columns, rows, closed=columns)
    return [table] if stretches else []


def unaligned_summary(stretches: Sequence[Stretch]) -> str:
    words = sum(len(stretch.forms) for stretch in stretches)
    return f"Words without a partner, which teach nothing: {words:,}."


def quoted(forms: Sequence[str]) -> str:
    return " ".join(forms[:_QUOTED_WORDS]) + " …" * (len(forms) > _QUOTED_WORDS)


def _curve(
    examples: Examples, first_fold: Sequence[Outcome], lexicon: Lexicon, progress: Progress
) -> Table:
    """The learning curve: trains on more and more of the other folds, and scores on the first."""
    place = places([word.text for word in examples.words], seed=0)
    tested = [outcome.word for outcome in first_fold]
    texts, asked = [word.text for word in tested], [(word.context, word.place) for word in tested]

    def row(size: int, *answers: Iterable[str]) -> Row:
        hits = (np.array([*some]) == np.array([word.target for word in tested]) for some in answers)
        return Row(f"{size:,}", [share_of(texts, right, np.ones_like(right)) for right in hits])

    rows = {}
    for share in CURVE_SHARES:
        some = examples.only(place > 1 - share * (1 - 1 / FOLDS))
        if some.words:
            step = part_of(progress, share, 2 * share)
            chosen = LinearLearner.train(some, step).choose(asked, lexicon)
            commonest = some.targets_by_source()
            baseline = (commonest.get(word.source, [""])[0] for word in tested)
            rows[len(some.words)] = row(len(some.words), (each.tag for each in chosen), baseline)
    size = len(examples.words) - len(tested)
    rows[size] = row(size, *([each.answers[at] for each in first_fold] for at in (0, 2)))
    columns = (LINEAR, BASELINE)
    note = f"Accuracy on one fold of {len(tested):,} words, as the training data doubles."
    return learning_curve(note, "Training words", columns, rows.values())
