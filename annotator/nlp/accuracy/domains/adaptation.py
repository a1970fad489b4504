"""Trains a parser by one of the regimes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.nlp.accuracy.domains.regimes import Material
from annotator.nlp.accuracy.domains.similarity import nearest_documents, select_nearest
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train, update
from annotator.nlp.progress import Progress, no_progress, part_of
from annotator.nlp.treebank.tree import Tree

_FIRST_STAGE = 2 / 3  # of the time, in the regimes that go on from another parser
_SELECTED_SHARE = 0.5
_CONFIDENT_SHARE = 0.5
_HEAVIEST_TARGET = 10
_RAW_WORDS_PER_SECOND = 500  # of the second stage; this keeps parsing to a small part of it


def train_by_regime(
    regime: str,
    material: Material,
    settings: Settings,
    *,
    dev: Sequence[Tree] = (),
    trained: Mapping[str, Parser] | None = None,
    progress: Progress = no_progress,
) -> Parser:
    """Where the material lacks a part that the regime needs, all its trees are combined.

    `trained` has the parsers of other regimes on the same material, to go on from.
    """
    source, target = material.source, material.target
    if regime == "selftrained" and material.raw:
        first = "combined" if target else "source"
    elif regime == "finetuned" and source and target:
        first = "source"
    else:
        start = settings.clock()
        sentences, weights = _training_data(regime if source and target else "combined", material)
        return train(
            sentences, _rest_of(settings, start), dev=dev, weights=weights, progress=progress
        )
    parser = (trained or {}).get(first)
    if parser is None:
        shorter = replace(settings, seconds=settings.seconds * _FIRST_STAGE)
        watched = part_of(progress, 0, _FIRST_STAGE)
        parser = train_by_regime(first, material, shorter, dev=dev, progress=watched)
        progress = part_of(progress, _FIRST_STAGE, 1)
    settings = replace(settings, seconds=settings.seconds * (1 - _FIRST_STAGE))
    if regime == "finetuned":
        return update(parser, target, (), settings, progress=progress)
    return _self_train(parser, material, settings, progress)


def _training_data(regime: str, material: Material) -> tuple[list[Tree], list[float] | None]:
    source, target = material.source, material.target
    if regime == "source":
        return list(source), None
    if regime == "target":
        return list(target), None
    if regime == "selected":
        nearest = select_nearest(source, nearest_documents(source, target), _SELECTED_SHARE)
        return [*nearest, *target], None
    if regime == "weighted":
        weight = min(max(_words(source) / _words(target), 1), _HEAVIEST_TARGET)
        return [*source, *target], [1.0] * len(source) + [weight] * len(target)
    return [*source, *target], None


def _self_train(
    teacher: Parser, material: Material, settings: Settings, progress: Progress
) -> Parser:
    start = settings.clock()
    raw, proposals = material.raw, []
    step = max(1, round(_words(raw) / (settings.seconds * _RAW_WORDS_PER_SECOND)))
    for proposal in teacher.parse(raw[::step]):
        proposals.append(proposal)
        progress(0)
    proposals.sort(key=lambda proposal: proposal.doubt)
    confident = proposals[: max(1, round(len(proposals) * _CONFIDENT_SHARE))]
    parses = [proposal.sentence for proposal in confident]
    gold = [*material.source, *material.target]
    return update(teacher, parses, gold, _rest_of(settings, start), progress=progress)


def _rest_of(settings: Settings, start: float) -> Settings:
    return replace(settings, seconds=max(settings.seconds - (settings.clock() - start), 0.1))


def _words(sentences: Sequence[Tree]) -> int:
    return sum(len(sentence.words) for sentence in sentences)
