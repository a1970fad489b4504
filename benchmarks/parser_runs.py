"""What the parser's benchmarks share: trainings that are timed and cached.

A model is trained once for each name and budget. Delete `benchmarks/cache/treemend` to retrain.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.treebank.tree import Tree
from benchmarks.peers import CACHE


@dataclass(frozen=True)
class Trained:
    parser: Parser
    folder: Path
    cpu_seconds: float


def options(description: str | None) -> argparse.ArgumentParser:
    """The common options. Every benchmark runs on one thread of the CPU."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    use_threads(1)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    return parser


def trained(
    name: str,
    sentences: Sequence[Tree],
    seconds: int,
    encoder: str | None = None,
    dev: Sequence[Tree] = (),
    language: str | None = None,
) -> Trained:
    folder = CACHE / "treemend" / f"{name}-{encoder or 'small'}-{seconds}"
    record = folder / "training.json"
    if not record.exists():
        # An empty cache of vectors, so that the time includes encoding every sentence.
        with tempfile.TemporaryDirectory() as os.environ["TREEMEND_CACHE_DIR"]:
            start = time.process_time()
            settings = Settings(
                seconds, encoder=encoder, language=language, clock=time.process_time
            )
            parser = train(sentences, settings, dev=dev)
            spent = time.process_time() - start
        del os.environ["TREEMEND_CACHE_DIR"]
        parser.save(folder)
        record.write_text(json.dumps({"cpu_seconds": spent}))
    return Trained(Parser.load(folder), folder, json.loads(record.read_text())["cpu_seconds"])


def parsed(parser: Parser, sentences: Iterable[Tree]) -> list[Tree]:
    return list(parser.annotate(sentences))
