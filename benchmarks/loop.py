"""Times the way from an approval to a new serving model, on a running site with real workers.

The project trains on the Italian training files, and each model is scored on both test files.
Only time is measured, so the first model is a brief one, and the general file stands in for dev.
"""

import argparse
import tempfile
import time
from pathlib import Path

from annotator.nlp.treebank.reading import read_file
from benchmarks.tables import print_heading, print_row
from tests.installation import Installation, wait_for

ROUNDS = (1, 1, 1, 10)  # approvals in each
TO_CORRECT = 25


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    italian = options.parse_args().data / "italian"
    legal = read_file(italian / "legal-train.conllu")
    pool, known = legal[:TO_CORRECT], legal[TO_CORRECT:]
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        api = site.api
        project = api.new_project(language="it", training_seconds=20)
        api.upload(project, italian / "legal-test.conllu", "test", domain="legal")
        api.upload(project, italian / "general-test.conllu", "dev")
        api.upload(project, read_file(italian / "general-train.conllu") + known, "train")
        bare = [tree.without_annotation() for tree in pool]
        rows = api.sentences(api.upload(project, bare, domain="legal"))
        api.work(project)
        print(f"Training words: {api.serving(project)['words']:,}\n")
        print_heading("Approvals", "Seconds until scored", "Of that, training", "Ratio", "Promoted")
        for count in ROUNDS:
            before = len(api.models(project))
            api.approve_all([rows.pop() for _ in range(count)], [pool.pop() for _ in range(count)])
            start = time.monotonic()
            model = wait_for(lambda before=before: api.models(project)[:-before])[0]
            seconds, training = time.monotonic() - start, model["seconds"]
            times = (f"{each:.1f}" for each in (seconds, training, seconds / training))
            print_row(count, *times, model["promoted"])
            api.work(project)


if __name__ == "__main__":
    main()
