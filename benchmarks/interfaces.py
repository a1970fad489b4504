"""A model's speed by command, from Python and over REST, beside UDPipe 1 and spaCy.

It also times `process` on one sentence at a running site, while that site trains. The peers are
the trained ones if `benchmarks.peers` has been run, and otherwise are trained briefly here.
Beside the command they too are timed from the start of their process.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles

import conllu
import requests

import treemend
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.writing import write_treebank
from benchmarks import peers
from benchmarks.commands import cpu_seconds
from benchmarks.large_corpus import write_corpus
from benchmarks.parser_runs import options
from benchmarks.tables import print_table
from tests.commandline import COMMAND
from tests.installation import Installation, free_port, wait_for

REQUESTS = 200
FULL_PARSE = {"tagger": "", "parser": ""}
_PEER_SCRIPT = """
import sys
from pathlib import Path
from benchmarks import peers
name, file, record = sys.argv[1:]
trees = peers.read_file(Path(file))
words = sum(len(tree.words) for tree in trees)
Path(record).write_text(str(words / peers.words_per_second(name, trees)))
"""


def by_command(model: Path, file: Path) -> float:
    """CPU seconds, start-up included."""
    return cpu_seconds([*COMMAND, "parse", file, "--model", model])


def peer_seconds(name: str, file: Path) -> tuple[float, float]:
    """The CPU seconds of a whole process that parses the file, and of its parsing alone."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "seconds")
        whole = cpu_seconds([sys.executable, "-c", _PEER_SCRIPT, name, file, record])
        return whole, float(record.read_text())


def by_python(model: Path, files: list[Path]) -> Iterator[float]:
    """CPU seconds for each file, once the model is loaded and has parsed something."""
    nlp = treemend.load(model)
    nlp("Prova.")
    for file in files:
        words = [[word.form for word in tree.words] for tree in read_file(file)]
        start = time.process_time()
        nlp(words)
        yield time.process_time() - start


def by_rest(model: Path, files: list[Path]) -> Iterator[float]:
    """The CPU seconds of a warm `treemend api`."""
    port = free_port()
    command = [*COMMAND, "api", "--model", str(model), "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        assert server.stderr
        server.stderr.readline()
        for index, file in enumerate([files[0], *files]):
            before = _cpu_seconds_of(server.pid)
            form = {"data": file.read_text("utf-8"), **FULL_PARSE}
            answer = requests.post(f"http://127.0.0.1:{port}/process", form, timeout=3600)
            assert conllu.parse(answer.json()["result"][:200_000].rpartition("\n\n")[0])
            if index:
                yield _cpu_seconds_of(server.pid) - before
        server.terminate()


def _cpu_seconds_of(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def speed_rows(data: Path, model: Path, folder: Path, words: int) -> Iterator[list[str]]:
    write_corpus(data / "italian", words, folder / "gold.conllu")
    gold = read_file(folder / "gold.conllu")
    files = [folder / "one.conllu", folder / "many.conllu"]
    for file, trees in zip(files, (gold[:1], gold), strict=True):
        file.write_text("".join(write_treebank(t.without_annotation() for t in trees)), "utf-8")
    names = [name if peers.is_trained(name) else f"{name}-brief" for name in peers.PEERS]
    for name in names:
        if not peers.is_trained(name):
            peers.train_peer(name, data)
    count = sum(len(tree.words) for tree in gold)
    as_commands, loaded = zip(*(peer_seconds(name, files[1]) for name in names), strict=True)
    for title, (one, many), theirs in (
        ("Command", (by_command(model, file) for file in files), as_commands),
        ("Python", by_python(model, files), loaded),
        ("REST", by_rest(model, files), loaded),
    ):
        beside = (f"{seconds / many:.2f} ({count / seconds:,.0f})" for seconds in theirs)
        yield [title, f"{one * 1000:,.0f}", f"{count / many:,.0f}", *beside]


def latency_rows(data: Path, model: Path, folder: Path) -> Iterator[list[str]]:
    """Wall-clock time, as a client sees it. Every sentence is new to the model's caches."""
    archive = Path(shutil.make_archive(str(folder / "model"), "zip", model))
    with Installation(folder, env={"TREEMEND_ENCODER": "none"}) as site:
        api = site.api
        project, busy = (api.new_project(language="it", training_seconds=600) for _ in range(2))
        form = {"file": ("model.zip", archive.read_bytes())}
        api.finished(api.call("POST", f"projects/{project}/models/", form=form)["job"])
        api.upload(busy, (data / "italian" / "general-train.conllu").read_text("utf-8"), "train")
        wait_for(lambda: api.jobs(busy, kind="train", state="running"), 900)
        url = api.post(f"projects/{project}/parse-keys/")["url"]
        session, times = requests.Session(), []
        for tree in peers.gold_sentences(data, "general")[: REQUESTS + 5]:
            start = time.perf_counter()
            answer = session.post(
                f"{url}/process", {"data": tree.text, "tokenizer": "", **FULL_PARSE}
            )
            times.append(1000 * (time.perf_counter() - start))
            answer.raise_for_status()
        assert api.jobs(busy, kind="train", state="running"), "the training ended too soon"
    cuts = quantiles(times[5:], n=20)
    yield [f"{cuts[9]:.0f}", f"{cuts[18]:.0f}"]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--model", type=Path, required=True, help="an Italian model's folder")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--only", choices=("speed", "latency"))
    chosen = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as name:
        if chosen.only != "latency":
            columns = ["Way", "One sentence, CPU-ms", "Words a CPU-second", "× UDPipe", "× spaCy"]
            print_table(columns, speed_rows(chosen.data, chosen.model, Path(name), chosen.words))
        if chosen.only != "speed":
            rows = latency_rows(chosen.data, chosen.model, Path(name))
            print_table(["`process` during a training: median ms", "p95"], rows)


if __name__ == "__main__":
    main()
