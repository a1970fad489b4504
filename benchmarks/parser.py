"""The small parser beside UDPipe 1 and spaCy: accuracy for each training time, and speed.

Train the peers first, with `python -m benchmarks.peers`; one that is not trained is left out.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks import peers
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.peers import DOMAINS, PEERS, PeerResult
from benchmarks.tables import print_table

MEASURES = ("LAS", "UAS", "UPOS", "UFeats", "Lemmas")
SPEED_RUNS = 3


def our_result(data: Path, seconds: int) -> PeerResult:
    model = trained("italian", peers.training_sentences(data), seconds)
    gold = {domain: peers.gold_sentences(data, domain) for domain in DOMAINS}
    scores = {domain: score(gold[domain], parsed(model.parser, gold[domain])) for domain in DOMAINS}
    return PeerResult("Treemend", model.cpu_seconds, scores)


def accuracy_row(result: PeerResult) -> list[str]:
    cells = (" / ".join(f"{result.scores[one][key]:.2f}" for one in DOMAINS) for key in MEASURES)
    return [result.title, f"{result.training_seconds:,.0f}", *cells]


def race_row(peer: PeerResult, ours: list[PeerResult]) -> list[str]:
    """The longest training's lead, and the shortest that matches the peer in both domains."""

    def leads(result: PeerResult) -> list[float]:
        return [result.scores[one]["LAS"] - peer.scores[one]["LAS"] for one in DOMAINS]

    lead = " / ".join(f"{points:+.2f}" for points in leads(ours[-1]))
    enough = next((result.training_seconds for result in ours if min(leads(result)) >= 0), None)
    if enough is None:
        return [peer.title, lead, "not reached", ""]
    return [peer.title, lead, f"{enough:.0f}", f"1/{peer.training_seconds / enough:.0f}"]


def speed_rows(parser: Parser, names: list[str], gold: list[Tree]) -> Iterator[list[str]]:
    """Medians of runs taken in turn, so that a change in the machine's load hits all alike."""
    runs = [
        [_words_per_second(parser, gold), *(peers.words_per_second(name, gold) for name in names)]
        for _ in range(SPEED_RUNS)
    ]
    speeds = [median(column) for column in zip(*runs, strict=True)]
    titles = ["Treemend", *(PEERS[name].title for name in names)]
    for title, speed in zip(titles, speeds, strict=True):
        yield [title, f"{speed:,.0f}", f"{speeds[0] / speed:.2f}"]


def _words_per_second(parser: Parser, sentences: list[Tree]) -> float:
    start = time.process_time()
    words = sum(len(sentence.words) for sentence in parsed(parser, sentences))
    return words / (time.process_time() - start)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seconds", type=int, nargs="+", default=[15, 30, 60, 120, 240])
    arguments = parser.parse_args()
    data, budgets = arguments.data, sorted(arguments.seconds)
    names = [name for name in PEERS if peers.is_trained(name)]
    theirs = [peers.peer_result(name, data) for name in names]
    ours = [our_result(data, seconds) for seconds in budgets]
    print(f"Scores are for {' / '.join(DOMAINS)} text.\n")
    print_table(["Parser", "Training, CPU-s", *MEASURES], map(accuracy_row, ours + theirs))
    columns = ["Peer", "Treemend's lead in LAS", "CPU-s to reach its LAS", "Share of its time"]
    print_table(columns, (race_row(peer, ours) for peer in theirs))
    model = trained("italian", peers.training_sentences(data), budgets[-1]).parser
    gold = [sentence for domain in DOMAINS for sentence in peers.gold_sentences(data, domain)]
    print_table(
        ["Parser", "Words a CPU-second", "Treemend's ratio"], speed_rows(model, names, gold)
    )


if __name__ == "__main__":
    main()
