"""Kills the site, its workers and Redis while people save and import, and checks what is left.

It runs on SQLite, or, under `.ci/services`, on PostgreSQL with a Redis of its own. It needs Linux.
"""

import argparse
import os
import random
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path
from typing import Any

from annotator.nlp.treebank.reading import read_file
from benchmarks.demo import DEMO
from benchmarks.tables import print_table
from tests.installation import HttpClient, Installation, free_port, wait_for
from tests.samples import conllu, edited, numbered

_SAVES = 20  # before the disk fills, and again while it is full
_CUT_OFF = (OSError, HTTPException)


class Victims:
    """The installation's programs, each in a process group that can be killed and started again."""

    def __init__(self, site: Installation, commands: dict[str, list[Any]]) -> None:
        self._site, self._commands = site, commands
        self._running = {name: site.spawn(command) for name, command in commands.items()}
        self.kills: Counter[str] = Counter()

    def kill_one(self, chance: random.Random) -> None:
        name = chance.choice(list(self._commands))
        self._site.kill(self._running[name])
        self.kills[name] += 1
        time.sleep(chance.uniform(0, 1))
        self._running[name] = self._site.spawn(self._commands[name])


class Work:
    """What people do meanwhile, and what the site acknowledged."""

    def __init__(self, api: HttpClient) -> None:
        self._api, self._numbers = api, count(1)
        self.project = api.new_project(training_seconds=4)
        api.upload(self.project, read_file(DEMO / "statute-test.conllu"), "test")
        api.upload(self.project, read_file(DEMO / "everyday-train.conllu"), "train")
        self._ids = api.sentence_ids(
            api.upload(self.project, read_file(DEMO / "statute-correct.conllu"))
        )
        self._archive = api.new_project()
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
            "Jobs": len(jobs),
            "Of those, failed": sum(job["state"] == "failed" for job in jobs),
        }


def repeat(action: Callable[[], None], pause: float, done: threading.Event) -> None:
    while not done.wait(pause):
        with suppress(*_CUT_OFF):
            action()


def programs(site: Installation) -> dict[str, list[Any]]:
    commands = site.compose_commands()
    del commands["setup"]
    if site.env["DATABASE_URL"]:
        port = free_port()
        site.env["TREEMEND_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
        commands["redis"] = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    return commands


def under_kills(site: Installation, kills: int, seed: int) -> dict[str, Any]:
    site.stop()
    victims, chance, done = Victims(site, programs(site)), random.Random(seed), threading.Event()
    wait_for(site.is_up)
    work = Work(site.api)
    with ThreadPoolExecutor() as pool:
        habits = ((work.save, 0.5), (work.upload, 12), (work.train, 20))
        people = [pool.submit(repeat, action, pause, done) for action, pause in habits]
        for _ in range(kills):
            time.sleep(chance.uniform(1, 5))
            victims.kill_one(chance)
        done.set()
        for person in people:
            person.result()
    wait_for(site.is_up)
    work.settle()
    return {f"Kills of {name}": number for name, number in victims.kills.items()} | work.findings()


def on_a_full_disk(site: Installation, disk: Path) -> dict[str, Any]:
    api, work = site.api, Work(site.api)
    for _ in range(_SAVES):
        work.save()
    work.settle()
    serving, filler = api.serving(work.project)["id"], disk / "filler"
    work.train()
    wait_for(lambda: api.jobs(work.project, kind="train", state="running"))
    for database in disk.rglob("treemend.sqlite3"):  # or its log would have room for small writes
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    room = os.statvfs(disk)
    subprocess.run(["fallocate", "-l", str(room.f_bavail * room.f_frsize), filler], check=True)
    try:
        wait_for(lambda: "(train) failed" in site.log.read_text())
        for _ in range(_SAVES):
            work.save()
        said = api.jobs(work.project, kind="train")[0]["error"]
        stayed = api.serving(work.project)["id"] == serving
    finally:
        filler.unlink()
    work.settle()
    resumed = api.models(work.project)[0]["id"] > serving
    return work.findings() | {
        "The job says": said,
        "A refused save says": " ".join(set(work.refusals)),
        "The model stayed": stayed,
        "The job resumed": resumed,
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--kills", type=int, default=100)
    options.add_argument("--seed", type=int, default=0)
    options.add_argument(
        "--small-disk", type=Path, help="instead, keep the data in this folder and fill its disk"
    )
    given = options.parse_args()
    disk = given.small_disk
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory(dir=disk) as data,
        Installation(Path(folder), env={"TREEMEND_DATA_DIR": data}) as site,
    ):
        found = on_a_full_disk(site, disk) if disk else under_kills(site, given.kills, given.seed)
    print_table(["Finding", "Value"], found.items())


if __name__ == "__main__":
    main()
