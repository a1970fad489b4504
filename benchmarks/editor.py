"""Measures the tree editor in Chromium, on a real installation: its speed, and its key presses."""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.editor_keys import correct_all, print_counts
from benchmarks.editor_session import Session
from benchmarks.editor_speed import report_speed
from tests.browser.chromium import find_chromium, sign_in
from tests.installation import Installation

TREEBANKS = {"it": "italian/legal-{}.conllu", "pl": "polish/{}.conllu", "tr": "turkish/{}.conllu"}


def report_keys(session: Session, trees: list[Tree], count: int) -> None:
    """With a model, on evenly spread sentences. Without one, on a new project's first sentences."""
    golds = trees[:: len(trees) // count][:count] if session.model else trees[:count]
    rows = {}
    for mending in (True, False) if session.model else (True,):
        sentences = session.parsed(golds)
        session.open(sentences[0])
        session.set_mending(mending)
        counts = correct_all(session, sentences, golds, approve=not session.model)
        rows[f"Mending {'on' if mending else 'off'}"] = counts
    print_counts(rows)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--model", type=Path, help="a model's folder; without it, a new project")
    options.add_argument("--language", choices=TREEBANKS, default="it")
    options.add_argument("--sentences", type=int, default=30)
    options.add_argument("--only", choices=["speed", "keys"])
    options.add_argument("--dev", action="store_true", help="correct the training file, for tuning")
    given = options.parse_args()
    trees = read_file(
        given.data / TREEBANKS[given.language].format("train" if given.dev else "test")
    )
    partut = [tree for file in (given.data / "partut").glob("*.conllu") for tree in read_file(file)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(base_url=site.url, viewport={"width": 1280, "height": 800})
        sign_in(page, site.username, site.password)
        model = given.model and Path(shutil.make_archive(f"{folder}/model", "zip", given.model))
        session = Session(site.api, page, model, given.language)
        if given.only != "speed":
            report_keys(session, list(trees), given.sentences)
        if given.only != "keys" and model:
            report_speed(session, max(partut, key=lambda tree: len(tree.words)))


if __name__ == "__main__":
    main()
