"""What people do while faults strike, and what is left of it afterwards."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from annotator.demo.trees import demo_trees
from tests.gold.trees import sentences_in
from tests.installation import HttpClient
from tests.publishing.git_server import Upstream
from tests.samples import conllu, edited, numbered

_FILE = "en_t-ud-train.conllu"


class GitWork:
    """A project that is linked to a repository. Each round edits one sentence on both sides."""

    def __init__(self, api: HttpClient, folder: Path) -> None:
        self._api, self._upstream, self._rounds = api, Upstream(folder), 0
        self._project = api.new_project(training_seconds=4)
        self._path = f"projects/{self._project}/repository/"
        trees = (tree.with_sent_id(str(n)) for n, tree in enumerate(numbered(200)))
        self._upstream.commit({_FILE: conllu(*trees)})
        api.result(api.post(self._path, {"url": str(self._upstream.bare), "branch": "main"}))
        self._corpus = api.get(self._path)["files"][_FILE]
        self._ids = api.sentence_ids(self._corpus)
        self._marks: list[str] = []

    def edit_and_sync(self) -> None:
        self._rounds += 1
        place, theirs, ours = self._rounds, f"Theirs={self._rounds};", f"Ours={self._rounds};"
        upstream, start = self._upstream, self._upstream.git("rev-parse", "main").strip()
        blocks = sentences_in(upstream.read(_FILE, start))
        blocks[place] = edited(blocks[place], 1, misc=theirs)
        upstream.commit({_FILE: "".join(blocks)}, onto=start, branch="theirs")
        with suppress(AssertionError):  # git refuses if the site has pushed meanwhile
            upstream.git("update-ref", "refs/heads/main", "theirs", start)
            self._marks.append(theirs)
        state = self._api.send("GET", f"sentences/{self._ids[place]}/")
        if state.status == 200:
            saved = self._api.save(state.json, edited(state.json["conllu"], 2, misc=ours))
            self._marks += [ours] * (saved.status == 200)
        self._api.send("POST", f"{self._path}sync/")

    def findings(self) -> dict[str, int]:
        api = self._api
        api.work(self._project, seconds=900)
        conflicts = api.result(api.post(f"{self._path}sync/"))["conflicts"]
        branch = self._upstream.read(_FILE)
        return {
            "Edits on either side of git": len(self._marks),
            "Of those, not on the branch": sum(mark not in branch for mark in self._marks),
            "Conflicts": conflicts,
            "The export equals the branch (1 is yes)": int(api.export(self._corpus) == branch),
        }


class Work:
    """What people do meanwhile, and what the site acknowledged."""

    def __init__(self, api: HttpClient, folder: Path) -> None:
        self._api, self._numbers = api, count(1)
        self.project = api.new_project(training_seconds=4)
        api.upload(self.project, demo_trees("statute-test"), "test")
        api.upload(self.project, demo_trees("everyday-train"), "train")
        self._ids = api.sentence_ids(api.upload(self.project, demo_trees("statute-correct")))
        self._archive = api.new_project()
        self.git = GitWork(api, folder)
        self.heard = 0
        self.saves: list[dict[str, Any]] = []
        self.uploads: dict[str, str] = {}
        self.acknowledged_uploads: set[str] = set()
        self.refusals: list[str] = []

    def save(self) -> None:
        number = next(self._numbers)
        answer = self._api.send("GET", f"sentences/{self._ids[number % len(self._ids)]}/")
        if answer.status == 200:
            marked = edited(answer.json["conllu"], 1, misc=f"Save={number}")
            answer = self._api.save(answer.json, marked)
        if answer.status == 200:
            self.saves.append(answer.json)
        else:
            self.refusals.append(answer.text)

    def listen(self) -> None:
        body = {"conllu": self._api.send("GET", f"sentences/{self._ids[0]}/").json.get("conllu")}
        self.heard += (
            self._api.send("POST", f"sentences/{self._ids[0]}/listen/", body).status == 200
        )

    def upload(self) -> None:
        name = f"file{next(self._numbers)}"
        self.uploads[name] = conllu(
            *numbered(1500, start=2000 * len(self.uploads), annotated=False)
        )
        self._api.start_upload(self._archive, self.uploads[name], name=name)
        self.acknowledged_uploads.add(name)

    def train(self) -> None:
        self._api.post(f"projects/{self.project}/train/")

    def settle(self) -> None:
        for project in (self.project, self._archive):
            self._api.work(project, seconds=900)

    def findings(self) -> dict[str, int]:
        api = self._api
        history = {
            (sentence, row["version"]): row["conllu"]
            for sentence in self._ids
            for row in api.all(f"sentences/{sentence}/history/")
        }
        corpora = api.all(f"projects/{self._archive}/corpora/")
        exports = {corpus["name"]: api.export(corpus["id"]) for corpus in corpora}
        jobs = api.jobs(self.project) + api.jobs(self._archive)
        parsed = api.finished(api.post(f"projects/{self.project}/parse/", {"text": "Go."})["job"])
        return {
            "Acknowledged saves": len(self.saves),
            "Of those, lost or changed": sum(
                history.get((save["id"], save["version"])) != save["conllu"] for save in self.saves
            ),
            "Saves refused by a running site": len(self.refusals),
            "Acknowledged uploads": len(self.acknowledged_uploads),
            "Of those, missing": len(self.acknowledged_uploads - exports.keys()),
            "Imports half done": sum(text != self.uploads[name] for name, text in exports.items()),
            "Models made": len(api.models(self.project)),
            "The serving model parses (1 is yes)": int(parsed["state"] == "done"),
            "Answers of the listening parser": self.heard,
            "Jobs": len(jobs),
            "Of those, failed": sum(job["state"] == "failed" for job in jobs),
        } | self.git.findings()
