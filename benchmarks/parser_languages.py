"""The small parser on other languages and another label scheme, with nothing changed."""

from collections.abc import Iterator
from pathlib import Path

from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.tables import print_table

MEASURES = ("UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")


def splits(data: Path) -> Iterator[tuple[str, list[Tree], list[Tree]]]:
    for name in ("polish", "slovene"):
        yield name, read_file(data / name / "train.conllu"), read_file(data / name / "test.conllu")
    # Hebrew comes as one file, whose last fifth serves as its test set.
    hebrew = read_file(data / "rtl" / "hebrew.conllu")
    cut = len(hebrew) * 4 // 5
    yield "rtl", hebrew[:cut], hebrew[cut:]
    folder = data / "conllx"
    yield (
        "conllx",
        read_file(folder / "slovene-train.conll"),
        read_file(folder / "slovene-test.conll"),
    )


def rows(data: Path, seconds: int) -> Iterator[list[object]]:
    for name, train, gold in splits(data):
        model = trained(name, train, seconds)
        system = parsed(model.parser, gold)
        scores = score(gold, system, scheme="conllx" if name == "conllx" else "ud")
        words = sum(len(sentence.words) for sentence in train)
        yield [name, f"{words:,}", f"{model.cpu_seconds:.0f}", *map(scores.get, MEASURES)]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    columns = ["Treebank", "Training words", "Training, CPU-s", *MEASURES]
    print_table(columns, rows(arguments.data, arguments.seconds))


if __name__ == "__main__":
    main()
