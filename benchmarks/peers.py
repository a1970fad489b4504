"""Trains UDPipe 1 and spaCy on the Italian files, once, for Treemend to be measured beside them.

Both get gold words and sentence boundaries, predict their own tags, and use one thread.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from annotator.nlp.treebank.reading import read_file, read_text
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_treebank

CACHE = Path(__file__).parent / "cache"
DOMAINS = ("legal", "general")
SPACY_MAX_SECONDS = 20 * 60  # of CPU time, should its own stopping rule not come first
SPACY_PIPELINE = ["tagger", "morphologizer", "trainable_lemmatizer", "parser"]

Parse = Callable[[Sequence[Tree]], list[Tree]]


@dataclass(frozen=True)
class Peer:
    title: str
    train: Callable[[Sequence[Tree], Path], None]
    load: Callable[[Path], Parse]


@dataclass(frozen=True)
class PeerResult:
    title: str
    training_seconds: float  # CPU time
    scores: dict[str, dict[str, float]]  # by domain, keyed as in `evaluate`


def _train_udpipe(sentences: Sequence[Tree], folder: Path, options: str = "") -> None:
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText("".join(write_treebank(sentences)))
    training = udpipe.Sentences()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        training.push_back(sentence)
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train(
        "morphodita_parsito",
        training,
        udpipe.Sentences(),
        udpipe.Trainer.NONE,
        options,
        options,
        error,
    )
    if error.occurred():
        raise RuntimeError(error.message)
    (folder / "model.udpipe").write_bytes(model)


def _load_udpipe(folder: Path) -> Parse:
    from ufal import udpipe

    model = udpipe.Model.load(str(folder / "model.udpipe"))

    def parse(sentences: Sequence[Tree]) -> list[Tree]:
        default = udpipe.Pipeline.DEFAULT
        pipeline = udpipe.Pipeline(model, "conllu", default, default, "conllu")
        return read_text(pipeline.process("".join(write_treebank(sentences))))

    return parse


def _train_spacy(sentences: Sequence[Tree], folder: Path, steps: int = 0) -> None:
    import spacy
    from spacy.cli.init_config import init_config
    from spacy.cli.train import train
    from spacy.tokens import DocBin

    vocab = spacy.blank("it").vocab
    docs = [_annotated_doc(vocab, sentence) for sentence in sentences]
    DocBin(docs=docs[9::10]).to_disk(folder / "dev.spacy")
    del docs[9::10]
    DocBin(docs=docs).to_disk(folder / "train.spacy")
    config = init_config(lang="it", pipeline=SPACY_PIPELINE, optimize="efficiency", silent=True)
    config["training"]["before_update"] = {"@callbacks": "deadline"}
    config.to_disk(folder / "config.cfg")
    spacy.registry.callbacks.register("deadline", func=_deadline_callback)
    overrides = {
        "paths.train": str(folder / "train.spacy"),
        "paths.dev": str(folder / "dev.spacy"),
        # Gold words, or spaCy would learn from its own tokeniser's, which it is not tested on.
        "corpora.train.gold_preproc": True,
        "corpora.dev.gold_preproc": True,
    }
    if steps:
        overrides |= {"training.max_steps": steps, "training.eval_frequency": steps}
    with suppress(TimeoutError):  # the best model so far is on disk already
        train(folder / "config.cfg", folder, overrides=overrides)


def _deadline_callback() -> Callable[[Any, Any], None]:
    deadline = time.process_time() + SPACY_MAX_SECONDS

    def before_update(pipeline: Any, step: Any) -> None:
        if time.process_time() > deadline:
            raise TimeoutError(f"stopped after {SPACY_MAX_SECONDS} CPU-seconds")

    return before_update


def _annotated_doc(vocab: Any, sentence: Tree) -> Any:
    from spacy.tokens import Doc

    words = sentence.words
    return Doc(
        vocab,
        words=[word.form for word in words],
        lemmas=[word.lemma for word in words],
        pos=[word.upos for word in words],
        tags=[word.xpos for word in words],
        morphs=[word.feats for word in words],
        heads=[int(word.id if word.head == "0" else word.head) - 1 for word in words],
        deps=["ROOT" if word.head == "0" else word.deprel for word in words],
    )


def _load_spacy(folder: Path) -> Parse:
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load(folder / "model-best")

    def plain_doc(sentence: Tree) -> Doc:
        forms = [word.form for word in sentence.words]
        return Doc(pipeline.vocab, words=forms, sent_starts=[i == 0 for i in range(len(forms))])

    def parse(sentences: Sequence[Tree]) -> list[Tree]:
        docs = pipeline.pipe(map(plain_doc, sentences))
        return [_with_doc(sentence, doc) for sentence, doc in zip(sentences, docs, strict=True)]

    return parse


def _with_doc(sentence: Tree, doc: Any) -> Tree:
    """Copy spaCy's analysis. Words it leaves unattached hang from its largest tree's root."""
    roots = [token for token in doc if token.head == token]
    root = max(roots, key=lambda token: token.right_edge.i - token.left_edge.i)
    words = []
    for word, token in zip(sentence.words, doc, strict=True):
        head, deprel = token.head.i + 1, token.dep_
        if token == root:
            head, deprel = 0, "root"
        elif token in roots:
            head, deprel = root.i + 1, "punct" if token.is_punct else "parataxis"
        tags = {"upos": token.pos_, "xpos": token.tag_, "feats": str(token.morph) or BLANK}
        words.append(word._replace(lemma=token.lemma_, head=str(head), deprel=deprel, **tags))
    return sentence.with_words(words)


PEERS = {
    "udpipe": Peer("UDPipe 1", _train_udpipe, _load_udpipe),
    "spacy": Peer("spaCy", _train_spacy, _load_spacy),
}
# The same networks after a moment's training. They are less accurate, and serve to measure speed.
BRIEF_PEERS = {
    "udpipe-brief": Peer(
        "UDPipe 1",
        partial(_train_udpipe, options="iterations=1;structured_interval=0"),
        _load_udpipe,
    ),
    "spacy-brief": Peer("spaCy", partial(_train_spacy, steps=100), _load_spacy),
}
_ALL_PEERS = PEERS | BRIEF_PEERS


def training_sentences(data: Path) -> list[Tree]:
    folder = data / "italian"
    return read_file(folder / "general-train.conllu") + read_file(folder / "legal-train.conllu")


def gold_sentences(data: Path, domain: str) -> list[Tree]:
    return read_file(data / "italian" / f"{domain}-test.conllu")


def is_trained(name: str) -> bool:
    return (CACHE / name / "training.json").exists()


def train_peer(name: str, data: Path) -> None:
    """Cache the model, the time that it took, and its parses of the test files."""
    folder = CACHE / name
    folder.mkdir(parents=True, exist_ok=True)
    sentences = training_sentences(data)
    start = time.process_time()
    _ALL_PEERS[name].train(sentences, folder)
    seconds = time.process_time() - start
    parse = _ALL_PEERS[name].load(folder)
    for domain in DOMAINS:
        parsed = parse([gold.without_annotation() for gold in gold_sentences(data, domain)])
        (folder / f"{domain}.conllu").write_text("".join(write_treebank(parsed)), "utf-8")
    (folder / "training.json").write_text(json.dumps({"cpu_seconds": seconds}))


def peer_result(name: str, data: Path) -> PeerResult:
    """A trained peer's time and scores, from the cache."""
    from annotator.nlp.treebank.scoring import score

    folder = CACHE / name
    scores = {
        domain: score(gold_sentences(data, domain), read_file(folder / f"{domain}.conllu"))
        for domain in DOMAINS
    }
    seconds = json.loads((folder / "training.json").read_text())["cpu_seconds"]
    return PeerResult(PEERS[name].title, seconds, scores)


def words_per_second(name: str, sentences: Sequence[Tree]) -> float:
    """A trained peer's speed at tagging and parsing, in CPU time, once its model is loaded."""
    parse = _ALL_PEERS[name].load(CACHE / name)
    plain = [sentence.without_annotation() for sentence in sentences]
    start = time.process_time()
    parse(plain)
    return sum(len(sentence.words) for sentence in plain) / (time.process_time() - start)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--peer", choices=PEERS, help="one peer, instead of both")
    arguments = options.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    for name in [arguments.peer] if arguments.peer else PEERS:
        if not is_trained(name):
            print(f"Training {PEERS[name].title}; this takes many minutes.", file=sys.stderr)
            train_peer(name, arguments.data)
        result = peer_result(name, arguments.data)
        print(f"{result.title}: {result.training_seconds:.0f} CPU-seconds of training")
        for domain, scores in result.scores.items():
            print(f"  {domain}:", *(f"{key} {scores[key]}" for key in ("LAS", "UPOS", "Lemmas")))


if __name__ == "__main__":
    main()
