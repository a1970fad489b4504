"""The arc corrections that listening saves a person who reads Polish from left to right.

After each correction, the words so far are given, and the parser proposes the rest again. A word
with wrong tags is corrected in two ways: with a new proposal between its tags and its arc, as in
the editor, and without.
"""

import time
from collections.abc import Sequence

from annotator.nlp.parsing.encoders import ENCODERS
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import BLANK, Tree
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.tables import print_table

TEST_WORDS = 4000
TAGS, ARC = slice(3, 6), slice(6, 8)  # of a token's cells


def wrong_words(gold: Tree, proposed: Tree, cells: slice) -> list[int]:
    pairs = enumerate(zip(gold.words, proposed.words, strict=True))
    return [index for index, (right, word) in pairs if right[cells] != word[cells]]


def decided(gold: Tree, words: int, *, next_tags: bool) -> Tree:
    """The first words whole, and perhaps the tags of the one after."""
    tagged = [word._replace(head=BLANK, deprel=BLANK) for word in gold.words[words:][:next_tags]]
    return gold.without_annotation().with_words([*gold.words[:words], *tagged])


def corrections(parser: Parser, gold: Sequence[Tree], *, tags_first: bool) -> int:
    """Of arcs. All sentences take their next step together, so that they share batches."""
    count = 0
    unfinished = [(sentence, 0, False) for sentence in gold]
    while unfinished:
        given = [decided(one, done, next_tags=tagged) for one, done, tagged in unfinished]
        steps = zip(unfinished, parser.annotate(given, keep=True), strict=True)
        unfinished = []
        for (sentence, done, tagged), proposed in steps:
            tags = [one for one in wrong_words(sentence, proposed, TAGS) if one >= done + tagged]
            arcs = [one for one in wrong_words(sentence, proposed, ARC) if one >= done]
            if (word := min(tags + arcs, default=None)) is None:
                continue
            if tags_first and word in tags:
                unfinished.append((sentence, word, True))
            else:
                count += word in arcs
                unfinished.append((sentence, word + 1, False))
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
    rows = []
    for order, tags_first in (("Tags, then arc", True), ("Both at once", False)):
        left = corrections(model, gold, tags_first=tags_first)
        rows.append([order, unaided, left, f"{1 - left / unaided:.1%}"])
    print_table(["A word is corrected", "Wrong arcs", "Corrected", "Saved"], rows)
    print(f"An answer takes {milliseconds_an_answer(model, gold):.0f} CPU-ms.")


if __name__ == "__main__":
    main()
