"""Replays a UD treebank's last commits through git sync, with edits made in Treemend in between.

    python -m benchmarks.git_replay REPOSITORY [--branch dev] [--commits 50] [--edits 4]

The repository is only read. Before each commit, some lemmas and XPOS tags are edited and approved,
half of them on lines that the commit is about to change. Conflicts are settled with "keep ours".
After each sync, the approved export and the pushed side branch must both equal the commit's files
with those cells replaced, byte for byte. The expected files are made by plain text replacement.
An export never has carriage returns, so they are left out of what it is compared with.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import django
from django.core.management import call_command

from benchmarks.tables import print_table

LEMMA, XPOS = 2, 4
Word = tuple[str, str]  # a sent_id and a word's ID
Edits = dict[Word, dict[int, str]]  # new cells, by column


def git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=True)
    return done.stdout.decode()


def files_at(folder: Path, commit: str) -> dict[str, str]:
    names = git(folder, "ls-tree", "--name-only", commit).splitlines()
    return {n: git(folder, "show", f"{commit}:{n}") for n in names if n.endswith(".conllu")}


def lines_of(text: str) -> list[tuple[Word, str]]:
    lines, sent_id = [], ""
    for line in text.split("\n"):
        if line.startswith("# sent_id = "):
            sent_id = line.removeprefix("# sent_id = ")
        lines.append(((sent_id, line.partition("\t")[0]), line))
    return lines


def words_of(files: dict[str, str]) -> dict[Word, list[str]]:
    lines = (each for text in files.values() for each in lines_of(text))
    return {word: line.split("\t") for word, line in lines if word[1].isdigit()}


def with_edits(text: str, edits: Edits) -> str:
    def edited(word: Word, line: str) -> str:
        return "\t".join(edits[word].get(n, cell) for n, cell in enumerate(line.split("\t")))

    return "\n".join(edited(word, line) if word in edits else line for word, line in lines_of(text))


def steady_words(folder: Path, commits: list[str]) -> list[Word]:
    """Those of the sentences whose words stay the same, so that an ID always means one word."""
    steady: set[tuple[str, tuple[str, ...]]] | None = None
    for commit in commits:
        forms: dict[str, list[str]] = {}
        for (sent_id, _), cells in words_of(files_at(folder, commit)).items():
            forms.setdefault(sent_id, []).append(cells[1])
        now = {(sent_id, tuple(each)) for sent_id, each in forms.items()}
        steady = now if steady is None else steady & now
    return sorted((s, str(n)) for s, forms in steady or () for n in range(1, len(forms) + 1))


class Site:
    """A new installation in this process. Only syncs run, so that nothing trains."""

    def __init__(self, url: Path) -> None:
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        from django.test.utils import setup_test_environment

        from tests.in_process import Member

        setup_test_environment()
        self.api = Member("ada", is_superuser=True)
        self.path = f"projects/{self.api.new_project()}/repository/"
        link = {"url": str(url), "branch": "replay", "side_branch": "treemend"}
        self.run(self.api.post(self.path, link))

    def run(self, started: dict[str, Any]) -> dict[str, int]:
        from annotator.jobs.models import Job

        Job.objects.exclude(kind="sync").delete()
        return self.api.result(started)

    def edit(self, word: Word, column: int, value: str) -> None:
        from annotator.corpora.models import Sentence

        state = self.api.open(Sentence.objects.included().get(sent_id=word[0]).pk)
        answer = self.api.save(state, with_edits(state["conllu"], {word: {column: value}}))
        assert answer.status == 200, answer.text

    def exports(self) -> dict[str, str]:
        files = self.api.get(self.path)["files"].items()
        texts = {path: self.api.export(corpus, "status=approved") for path, corpus in files}
        return {path: text for path, text in texts.items() if text}


def replay(bare: Path, commits: list[str], edits_a_commit: int) -> dict[str, float]:
    git(bare, "update-ref", "refs/heads/replay", commits[0])
    site, random, steady = Site(bare), Random(1), steady_words(bare, commits)
    totals = dict.fromkeys(
        ["Pulled", "Pushed", "Conflicts", "Equal exports", "Equal branches", "CPU s a sync"], 0.0
    )
    edits: Edits = {}
    before = words_of(files_at(bare, commits[0]))
    for number, commit in enumerate(commits[1:]):
        files = files_at(bare, commit)
        after = words_of(files)
        changing = [word for word in steady if before[word] != after[word]]
        for turn in range(edits_a_commit):
            word = random.choice(changing if changing and turn % 2 else steady)
            clashing = [each for each in (LEMMA, XPOS) if before[word][each] != after[word][each]]
            column, value = random.choice(clashing or [LEMMA, XPOS]), f"edit{number}x{turn}"
            site.edit(word, column, value)
            edits.setdefault(word, {})[column] = value
        git(bare, "update-ref", "refs/heads/replay", commit)
        start = time.process_time()
        results = [site.run(site.api.post(f"{site.path}sync/"))]
        totals["CPU s a sync"] += (time.process_time() - start) / (len(commits) - 1)
        if results[0]["conflicts"]:
            site.api.post(f"{site.path}conflicts/", {"side": "ours"})
            results.append(site.run(site.api.post(f"{site.path}sync/")))
        for name in ("Pulled", "Pushed", "Conflicts"):
            totals[name] += sum(result[name.lower()] for result in results)
        expected = {path: with_edits(text, edits) for path, text in files.items()}
        exported = {path: text.replace("\r", "") for path, text in expected.items()}
        totals["Equal exports"] += site.exports() == exported
        totals["Equal branches"] += files_at(bare, "treemend") == expected
        print(f"{number + 1} of {len(commits) - 1}: {totals}", file=sys.stderr, flush=True)
        before = after
    return totals


def in_a_row(bare: Path, commits: list[str]) -> list[str]:
    """The same trees without the history before and beside them, which is slow to fetch."""
    row: list[str] = []
    author = ("-c", "user.name=Replay", "-c", "user.email=replay@example.org")
    for commit in commits:
        parent = ("-p", row[-1]) if row else ()
        row.append(git(bare, *author, "commit-tree", *parent, "-m", commit, f"{commit}:").strip())
    for ref in git(bare, "for-each-ref", "--format=%(refname)").split():
        git(bare, "update-ref", "-d", ref)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--branch", default="dev")
    parser.add_argument("--commits", type=int, default=50)
    parser.add_argument("--edits", type=int, default=4, help="before each commit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bare = Path(scratch, "treebank.git")
        git(Path.cwd(), "clone", "--bare", "--shared", str(options.repository), str(bare))
        wanted = ("--first-parent", f"-{options.commits + 1}", options.branch, "--", "*.conllu")
        commits = git(bare, "rev-list", *wanted).split()[::-1]
        totals = replay(bare, in_a_row(bare, commits), options.edits)
    count = len(commits) - 1
    figures = [value if name.startswith("CPU") else int(value) for name, value in totals.items()]
    span = f"{commits[0][:7]}..{commits[-1][:7]}"
    print_table(
        ["Range", "Commits", "Edits", *totals], [[span, count, count * options.edits, *figures]]
    )
    if not totals["Equal exports"] == totals["Equal branches"] == count:
        raise SystemExit("Some syncs did not give upstream's files with the edits.")


if __name__ == "__main__":
    main()
