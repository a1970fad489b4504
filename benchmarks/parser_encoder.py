"""The parser with a pretrained encoder: on `italian/` with gold words, or on `partut/` raw text."""

from pathlib import Path

from annotator.nlp.parsing.encoders import ENCODERS
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.scoring import score
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.peers import DOMAINS, gold_sentences, training_sentences
from benchmarks.tables import print_table

MEASURES = ("Words", "Sentences", "UPOS", "Lemmas", "UAS", "LAS")

Result = tuple[float, dict[str, dict[str, float]]]  # CPU-seconds, and scores by test set


def italian(data: Path, encoder: str, seconds: int) -> Result:
    model = trained("italian", training_sentences(data), seconds, encoder, language="it")
    gold = {domain: gold_sentences(data, domain) for domain in DOMAINS}
    return model.cpu_seconds, {
        domain: score(sentences, parsed(model.parser, sentences))
        for domain, sentences in gold.items()
    }


def partut(data: Path, encoder: str, seconds: int) -> Result:
    """The raw text is the test sentences joined by spaces, with no line or paragraph breaks."""
    train, dev, gold = (
        read_file(data / "partut" / f"{part}.conllu") for part in ("train", "dev", "test")
    )
    model = trained("partut", train, seconds, encoder, dev, language="it")
    text = " ".join(sentence.text for sentence in gold)
    from_text = parsed(model.parser, model.parser.tokeniser.split(text))
    return model.cpu_seconds, {
        "raw text": score(gold, from_text),
        "gold words": score(gold, parsed(model.parser, gold)),
    }


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--treebank", choices=("italian", "partut"), default="italian")
    parser.add_argument("--encoder", choices=ENCODERS, default="xlm-roberta-base")
    parser.add_argument("--seconds", type=int, default=900)
    arguments = parser.parse_args()
    measure = italian if arguments.treebank == "italian" else partut
    seconds, results = measure(arguments.data, arguments.encoder, arguments.seconds)
    rows = (
        [
            arguments.encoder,
            f"{arguments.treebank}, {name}",
            f"{seconds:.0f}",
            *map(scores.get, MEASURES),
        ]
        for name, scores in results.items()
    )
    print_table(["Encoder", "Test", "Training, CPU-s", *MEASURES], rows)


if __name__ == "__main__":
    main()
