"""Scores tagset conversion beside the most-frequent-tag baseline, and times its training."""

import argparse
import random
import resource
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from annotator.nlp.progress import no_progress
from annotator.nlp.tagsets.converter import Converter
from annotator.nlp.tagsets.examples import Examples, tagged_words
from annotator.nlp.tagsets.lexicon import NO_LEXICON
from annotator.nlp.tagsets.parallel import ParallelText
from annotator.nlp.tagsets.report import accuracy_table, outcomes_of
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Token, Tree
from benchmarks.tables import print_heading, print_row

TASKS = (
    ("polish", "upos+feats", "xpos"),
    ("polish", "xpos", "upos+feats"),
    ("slovene", "xpos", "upos+feats"),
    ("partut", "xpos", "upos+feats"),
)
DOUBTFUL_SHARE = 0.02


def parallel(sentences: Sequence[Tree], source: str, target: str) -> ParallelText:
    return ParallelText.from_columns(RunningText(sentences, "benchmark"), source, target)


def timed_training(text: ParallelText) -> tuple[Converter, float]:
    start = time.process_time()
    converter = Converter.train(Examples.of(text, no_progress), no_progress)
    return converter, time.process_time() - start


def measure(train: ParallelText, test: ParallelText) -> list[object]:
    converter, seconds = timed_training(train)
    words = tagged_words(test, converter.source)
    linear, tree, baseline, _ = accuracy_table(outcomes_of(converter, words, NO_LEXICON), "").rows
    choices = converter.linear.choose([(word.context, word.place) for word in words], NO_LEXICON)
    ranked = sorted((c.confidence, c.tag != w.target) for c, w in zip(choices, words, strict=True))
    errors = [is_wrong for _, is_wrong in ranked]
    caught = 100 * sum(errors[: int(DOUBTFUL_SHARE * len(errors))]) / sum(errors)
    scores = [baseline.cells[0].value, tree.cells[0].value, *(cell.value for cell in linear.cells)]
    return [*scores, f"{caught:.0f}", f"{seconds:.1f}"]


def enlarged(sentences: Sequence[Tree], words: int) -> Iterator[Tree]:
    """Copies of a text, each with other stems for a third of its long words, as new text has."""
    chance = random.Random(0)

    def respelled(word: Token) -> Token:
        if len(word.form) < 6 or chance.random() > 1 / 3:
            return word
        prefix = "".join(chance.choices("abdeikmoprstw", k=2))
        return word._replace(form=word.form[0] + prefix + word.form[1:], lemma=prefix + word.lemma)

    while True:
        for sentence in sentences:
            yield sentence.with_words(map(respelled, sentence.words))
            if (words := words - len(sentence.words)) <= 0:
                return


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--dev", action="store_true", help="score on dev data, for tuning")
    options.add_argument("--words", type=int, help="only time a training on so many Polish words")
    arguments = options.parse_args()
    if arguments.words:
        sentences = list(
            enlarged(read_file(arguments.data / "polish/train.conllu"), arguments.words)
        )
        _, seconds = timed_training(parallel(sentences, "xpos", "upos+feats"))
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{arguments.words:,} words: {seconds:.0f} CPU-s, {megabytes:,.0f} MB at the peak")
        return
    columns = ["Task", "Baseline", "Tree", "All", "Ambiguous", "Non-trivial", "Unseen tag"]
    columns += ["% of errors in the most doubtful 2%", "Training, CPU-s"]
    print_heading(*columns)
    for name, source, target in TASKS:
        train = read_file(arguments.data / name / "train.conllu")
        if arguments.dev:
            test = train[9::10]
            del train[9::10]
        else:
            test = read_file(arguments.data / name / "test.conllu")
        figures = measure(parallel(train, source, target), parallel(test, source, target))
        print_row(f"{name}, {source} → {target}", *figures)


if __name__ == "__main__":
    main()
