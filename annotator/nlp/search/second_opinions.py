"""Parses each sentence with a model that was trained without it, by cross-validation."""

from collections.abc import Sequence
from dataclasses import replace

from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.progress import Progress, no_progress, part_of
from annotator.nlp.search.suspects import NO_OPINION, Opinion
from annotator.nlp.treebank.tree import Tree

FOLDS = 3
_LEAST_SENTENCES = 20  # to train on
_TRAINING_SHARE = 0.85


def second_opinions(
    sentences: Sequence[Tree], settings: Settings, progress: Progress = no_progress
) -> list[Opinion]:
    """One for each word. The folds share `settings.seconds`, and copies of a text share a fold."""
    folds = [int(sentence.text_hash, 16) % FOLDS for sentence in sentences]
    opinions = [[NO_OPINION] * len(sentence.words) for sentence in sentences]
    for fold in range(FOLDS):
        step = part_of(progress, fold / FOLDS, (fold + 1) / FOLDS)
        unseen = [number for number, own in enumerate(folds) if own == fold]
        others = [each for each, own in zip(sentences, folds, strict=True) if own != fold]
        if not unseen or len(others) < _LEAST_SENTENCES:
            continue
        timed = replace(settings, seconds=settings.seconds / FOLDS)
        parser = train(others, timed, progress=part_of(step, 0, _TRAINING_SHARE))
        proposals = parser.parse((sentences[number] for number in unseen), keep=True)
        for done, (number, proposal) in enumerate(zip(unseen, proposals, strict=True)):
            opinions[number] = [Opinion.of(guess) for guess in proposal.guesses]
            part_of(step, _TRAINING_SHARE, 1)(done / len(unseen))
    return [opinion for each in opinions for opinion in each]
