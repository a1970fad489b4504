"""Trains each regime on the same material, and parses the same held-out sentences with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from annotator.nlp.accuracy.domains.adaptation import train_by_regime
from annotator.nlp.accuracy.domains.outcomes import Outcome
from annotator.nlp.accuracy.domains.regimes import REGIMES, Material
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings
from annotator.nlp.progress import Progress, no_progress, part_of
from annotator.nlp.treebank.tree import Tree

_TRAINING_SHARE = 0.95  # of a regime's progress; parsing takes the rest


def run_regimes(
    regimes: Sequence[str],
    material: Material,
    held_out: Mapping[str, Sequence[Tree]],
    settings: Settings,
    progress: Progress = no_progress,
) -> Iterator[Outcome]:
    """`held_out` has the gold sentences of `dev`, and of the `source` and `target` tests."""
    material = _without(material, {s.text_hash for part in held_out.values() for s in part})
    trained: dict[str, Parser] = {}
    ordered = [regime for regime in REGIMES if regime in regimes]
    for done, regime in enumerate(ordered):
        watched = part_of(progress, done / len(ordered), (done + _TRAINING_SHARE) / len(ordered))
        given = material
        if regime == "selftrained" and not material.raw:
            given = replace(material, target=(), raw=material.target)  # its trees stay hidden
        start = settings.clock()
        parser = train_by_regime(regime, given, settings, trained=trained, progress=watched)
        seconds = round(settings.clock() - start, 1)
        if regime in ("source", "combined"):
            trained[regime] = parser
        parses = {
            name: [proposal.sentence for proposal in parser.parse(sentences)]
            for name, sentences in held_out.items()
        }
        yield Outcome(regime, seconds, parses)


def _without(material: Material, hashes: set[str]) -> Material:
    source, target, raw = (
        [sentence for sentence in part if sentence.text_hash not in hashes]
        for part in (material.source, material.target, material.raw)
    )
    for name, sentences in (("source", source), ("target", target)):
        if not sentences:
            raise InputError(
                f"The {name} has no training sentence left once the dev and test texts are set "
                "aside. Give it more sentences, different from theirs."
            )
    return Material(source, target, raw)
