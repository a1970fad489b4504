"""Measures the tree editor in Chromium, on a real installation: its speed, and its key presses."""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from annotator.nlp.treebank.reading import read_file
from benchmarks.editor_keys import report_keys
from benchmarks.editor_session import Session
from benchmarks.editor_speed import report_speed
from tests.browser.chromium import find_chromium, sign_in
from tests.installation import Installation

SENTENCES = 30


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--model", type=Path, required=True, help="an Italian model's folder")
    options.add_argument("--only", choices=["speed", "keys"])
    options.add_argument("--dev", action="store_true", help="correct legal-train, for tuning")
    given = options.parse_args()
    legal = read_file(given.data / "italian" / f"legal-{'train' if given.dev else 'test'}.conllu")
    partut = [tree for file in (given.data / "partut").glob("*.conllu") for tree in read_file(file)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(base_url=site.url, viewport={"width": 1280, "height": 800})
        sign_in(page, site.username, site.password)
        model = Path(shutil.make_archive(f"{folder}/model", "zip", given.model))
        session = Session(site.api, page, model)
        if given.only != "speed":
            report_keys(session, legal[:: len(legal) // SENTENCES][:SENTENCES])
        if given.only != "keys":
            report_speed(session, max(partut, key=lambda tree: len(tree.words)))


if __name__ == "__main__":
    main()
