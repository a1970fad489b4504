"""What the detector, its rules and the baselines answer for verbs that they did not learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product

from annotator.nlp.classifiers.folds import folds
from annotator.nlp.classifiers.rules import deciding_rule
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.detector import ZERO, Detector
from annotator.nlp.zerosubjects.fitting import zero_chances
from annotator.nlp.zerosubjects.questions import Questions, Verb
from annotator.nlp.zerosubjects.verbs import subjects_in_tree
from annotator.nlp.zerosubjects.windows import statements

FOLDS = 5
_REPEATS = 3
_ENOUGH_VERBS = 20_000  # with more, the division into folds hardly matters

Parses = Mapping[int, Tree]  # a parser's own tags and trees, by the sentence's index


@dataclass(frozen=True, slots=True)
class Answer:
    verb: Verb
    chance: float  # of a zero subject
    by_rules: bool
    by_majority: bool
    on_predicted_tags: float | None = None  # None where the sentence has no parse
    by_parser: bool | None = None


def answers_of(
    detector: Detector, text: RunningText, verbs: Sequence[Verb], parses: Parses, progress: Progress
) -> list[Answer]:
    chances: list[float] = []
    said = []
    for _, same in groupby(verbs, key=lambda verb: verb.sentence):
        progress(len(chances) / len(verbs))
        ours = list(same)
        sentence = text.sentences[ours[0].sentence]
        judgements, clauses = detector.judge(sentence), detector.clauses(sentence)
        chances += [judgements[verb.place] for verb in ours]
        said += [_by_rules(detector, statements(clauses, verb.place)) for verb in ours]
    return _answers(detector, verbs, chances, said, parses)


def cross_validated(
    questions: Questions, parses: Parses, progress: Progress, *, repeated: bool = True
) -> list[list[Answer]]:
    """For each division into folds, the answer for every verb, in the order of the text."""
    texts = [verb.text for verb in questions.verbs]
    repeats = _REPEATS if repeated and len(texts) < _ENOUGH_VERBS else 1
    rounds: list[list[Answer]] = [[] for _ in range(repeats)]
    for number, (seed, fold) in enumerate(product(range(repeats), range(FOLDS))):
        is_tested = folds(texts, FOLDS, seed) == fold
        step = part_of(progress, number / (repeats * FOLDS), (number + 1) / (repeats * FOLDS))
        detector = Detector.train(questions.only(~is_tested), step)
        tested = questions.only(is_tested)
        chances = zero_chances(tested.matrix @ detector.weights, tested.sizes).tolist()
        said = [_by_rules(detector, each) for each in tested.statements]
        rounds[seed] += _answers(detector, tested.verbs, chances, said, parses)
    return [sorted(one, key=lambda each: (each.verb.sentence, each.verb.place)) for one in rounds]


def _by_rules(detector: Detector, said: Sequence[str]) -> bool:
    return deciding_rule(detector.rules, set(said)).label == ZERO


def _answers(
    detector: Detector,
    verbs: Sequence[Verb],
    chances: Sequence[float],
    by_rules: Sequence[bool],
    parses: Parses,
) -> list[Answer]:
    parsed = {verb.sentence for verb in verbs} & parses.keys()
    judgements = {number: detector.judge(parses[number]) for number in parsed}
    answers = []
    for verb, chance, by_rule in zip(verbs, chances, by_rules, strict=True):
        answer = Answer(verb, chance, by_rule, detector.zero_share > 0.5)
        if verb.sentence in parsed:
            # A verb that the tagger misses gets no mark, which counts as “expressed”.
            found = judgements[verb.sentence].get(verb.place, 0.0)
            by_parser = not subjects_in_tree(parses[verb.sentence].words, verb.place)
            answer = replace(answer, on_predicted_tags=found, by_parser=by_parser)
        answers.append(answer)
    return answers
