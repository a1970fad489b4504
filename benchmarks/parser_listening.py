"""The arc corrections that listening saves a person who reads Polish from left to right.

After each correction, the words so far are given, and the parser proposes the rest again.
"""

import time
from collections.abc import Sequence

from annotator.nlp.parsing.encoders import ENCODERS
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.tables import print_table

TEST_WORDS = 4000
TAGS_AND_ARC, ARC = slice(3, 8), slice(6, 8)  # of a token's cells


def wrong_words(gold: Tree, proposed: Tree, cells: slice) -> list[int]:
    pairs = enumerate(zip(gold.words, proposed.words, strict=True))
    return [index for index, (right, word) in pairs if right[cells] != word[cells]]


def corrections(parser: Parser, gold: Sequence[Tree]) -> int:
    """Of arcs. All sentences take their next step together, so that they share batches."""
    count = 0
    unfinished = [(sentence, 0) for sentence in gold]
    while unfinished:
        given = [one.without_annotation().with_words(one.words[:done]) for one, done in unfinished]
        steps = zip(unfinished, parser.annotate(given, keep=True), strict=True)
        unfinished = []
        for (sentence, done), proposed in steps:
            ahead = [one for one in wrong_words(sentence, proposed, TAGS_AND_ARC) if one >= done]
            if ahead:
                count += ahead[0] in wrong_words(sentence, proposed, ARC)
                unfinished.append((sentence, ahead[0] + 1))
    return count


def milliseconds_an_answer(parser: Parser, gold: Sequence[Tree]) -> float:
    start = time.process_time()
    for sentence in gold:
        next(
            parser.parse([sentence.without_annotation().with_words(sentence.words[:1])], keep=True)
        )
    return 1000 * (time.process_time() - start) / len(gold)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--encoder", choices=ENCODERS)
    parser.add_argument("--seconds", type=int, default=120)
    arguments = parser.parse_args()
    train, test = (read_file(arguments.data / "polish" / f"{x}.conllu") for x in ("train", "test"))
    model = trained("polish", train, arguments.seconds, arguments.encoder, language="pl").parser
    gold = next(in_chunks(test[::8], TEST_WORDS))
    pairs = zip(gold, parsed(model, gold), strict=True)
    unaided = sum(len(wrong_words(right, proposed, ARC)) for right, proposed in pairs)
    listening = corrections(model, gold)
    row = [
        unaided,
        listening,
        f"{1 - listening / unaided:.1%}",
        milliseconds_an_answer(model, gold),
    ]
    print_table(["Arcs to correct", "With listening", "Saved", "CPU-ms an answer"], [row])


if __name__ == "__main__":
    main()
