"""What learned rules gain on test data: for Slovene, and for legal text under a general model."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.search.cascading import subject_of
from annotator.nlp.search.learning import Parses, learn_rules
from annotator.nlp.search.rewriting import Rewriter
from annotator.nlp.search.syntax import TOTAL, read_rules
from annotator.nlp.search.tallies import tallies
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree

MEASURES = ("LAS", "UAS", "UPOS", "XPOS", "UFeats", "Lemmas")
DEV_EVERY = 10


def parsed(parser: Parser, gold: Sequence[Tree]) -> Parses:
    return Parses([subject_of(each, several_roots=False) for each in parser.parse(gold)], gold)


def report(name: str, parser: Parser, corrected: Sequence[Tree], test: Sequence[Tree]) -> None:
    """Every suggestion is accepted. The test sentences have no part in choosing them."""
    frequencies = parser.model.vocabulary.forms
    corrections, dev = parsed(parser, corrected).split(DEV_EVERY)
    started = time.process_time()
    learned = learn_rules(corrections, dev, frequencies)
    words = sum(len(sentence.words) for sentence in corrections.gold)
    seconds = time.process_time() - started
    print(f"{name}: {len(learned)} rules from {words:,} words in {seconds:.0f} s")
    if not learned:
        return
    rules = read_rules("\n".join(f"rule {each.name} {{\n{each.body}\n}}" for each in learned))
    outcomes = list(Rewriter(rules, frequencies).rewrite(parsed(parser, test).subjects))
    by_rule = tallies(rules, outcomes, test)
    before = score(test, [outcome.original for outcome in outcomes])
    after = score(test, [outcome.sentence for outcome in outcomes])
    print("  " + ", ".join(f"{key} {before[key]:.2f} -> {after[key]:.2f}" for key in MEASURES))
    print(f"  {by_rule[TOTAL].to_json()}")
    for rule in rules[:3]:
        print(f"{rule.text}  % net {by_rule[rule.name].net}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--seconds", type=float, default=30, help="CPU time for each training")
    options.add_argument("--general", type=Path, help="a model of italian/general-train.conllu")
    arguments = options.parse_args()
    use_threads(1)
    settings = Settings(arguments.seconds, clock=time.process_time)
    slovene, italian = arguments.data / "slovene", arguments.data / "italian"

    sentences = read_file(slovene / "train.conllu")
    half = len(sentences) // 2
    parser = train(sentences[:half], settings)
    report("Slovene", parser, sentences[half:], read_file(slovene / "test.conllu"))

    if arguments.general:
        parser = Parser.load(arguments.general)
    else:
        parser = train(read_file(italian / "general-train.conllu"), settings)
    legal = (read_file(italian / f"legal-{part}.conllu") for part in ("train", "test"))
    report("Legal Italian", parser, *legal)


if __name__ == "__main__":
    main()
