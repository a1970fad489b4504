"""Kills the site, its workers and Redis while people save, import and sync, and looks for losses.

It runs on SQLite, or, under `.ci/services`, on PostgreSQL with a Redis of its own. It needs Linux.
"""

import argparse
import random
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any

from benchmarks.fault_work import Work
from benchmarks.tables import print_table
from tests.installation import Installation, free_port, wait_for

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


def repeat(action: Callable[[], None], pause: float, done: threading.Event) -> None:
    while not done.wait(pause):
        with suppress(*_CUT_OFF):
            action()


def programs(site: Installation) -> dict[str, list[Any]]:
    commands = site.compose_commands()
    del commands["setup"]
    site.env["TREEMEND_INFERENCE_URL"] = site.inference_url
    if site.env["DATABASE_URL"]:
        port = free_port()
        site.env["TREEMEND_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
        commands["redis"] = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    return commands


def under_kills(site: Installation, kills: int, seed: int) -> dict[str, Any]:
    site.stop()
    victims, chance, done = Victims(site, programs(site)), random.Random(seed), threading.Event()
    wait_for(site.is_up)
    work = Work(site.api, site.log.parent)
    with ThreadPoolExecutor(8) as pool:
        habits = (
            (work.save, 0.5),
            (work.listen, 1),
            (work.git.edit_and_sync, 5),
            (work.upload, 12),
            (work.train, 20),
        )
        people = [pool.submit(repeat, action, pause, done) for action, pause in habits]
        for _ in range(kills):
            time.sleep(chance.uniform(1, 5))
            victims.kill_one(chance)
            if any(person.done() for person in people):  # with an error, which is raised below
                break
        done.set()
        for person in people:
            person.result()
    wait_for(site.is_up)
    work.settle()
    return {f"Kills of {name}": number for name, number in victims.kills.items()} | work.findings()


def on_a_full_disk(site: Installation, disk: Path) -> dict[str, Any]:
    api, work = site.api, Work(site.api, site.log.parent)
    for _ in range(_SAVES):
        work.save()
    work.settle()
    serving, filler = api.serving(work.project)["id"], disk / "filler"
    work.train()
    wait_for(lambda: api.jobs(work.project, kind="train", state="running"))
    for database in disk.rglob("treemend.sqlite3"):  # or its log would have room for small writes
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with filler.open("wb", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(1 << 20))
    try:
        wait_for(lambda: "(train) failed" in site.log.read_text())
        for _ in range(_SAVES):
            work.save()
        work.listen()
        work.git.edit_and_sync()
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
        Installation(
            Path(folder), env={"TREEMEND_DATA_DIR": data, "TREEMEND_ENCODER": "none"}
        ) as site,
    ):
        found = on_a_full_disk(site, disk) if disk else under_kills(site, given.kills, given.seed)
    print_table(["Finding", "Value"], found.items())


if __name__ == "__main__":
    main()
