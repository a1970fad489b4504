"""A whole installation in processes of its own: `treemend serve`, or what compose starts."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import yaml
from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.api_client import Answer, ApiClient, multipart_fields
from tests.commandline import COMMAND, treemend

_COMPOSE_FILE = Path(__file__).parents[1] / "docker-compose.yml"
_opener = build_opener(ProxyHandler({}))


def wait_for(condition, seconds=180):
    """The condition's first true value. The limit only ends a hang; it is no speed target."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.25)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _new_database(server_url):
    import psycopg

    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Installation:
    """With TREEMEND_TEST_DATABASE_URL and TREEMEND_TEST_BROKER_URL, it runs as in production."""

    def __init__(self, folder, demo=False, env=None, like_compose=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._inference_port = free_port()
        self.inference_url = f"http://127.0.0.1:{self._inference_port}"  # of compose's commands
        self.log = folder / "log.txt"
        self.processes = []
        self._demo = demo
        services = os.environ.get("TREEMEND_TEST_BROKER_URL")
        self._like_compose = bool(services) if like_compose is None else like_compose
        self.env = {"TREEMEND_DATA_DIR": str(folder / "data"), "DATABASE_URL": "", **(env or {})}
        if self._like_compose:
            self.env["DATABASE_URL"] = _new_database(os.environ["TREEMEND_TEST_DATABASE_URL"])
            self.env["TREEMEND_INFERENCE_URL"] = self.inference_url
            number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
            self.env["TREEMEND_BROKER_URL"] = f"{services.rpartition('/')[0]}/{number}"

    def __enter__(self):
        try:
            self.start()
            printed = re.search(r"Username: (\S+)\s+Password: (\S+)", wait_for(self._greeting))
            self.username, self.password = printed.groups()
            self.api = self.client_for(self.username)
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        if self._like_compose:
            self._start_as_compose_does()
        else:
            demo = [] if self._demo else ["--no-demo"]
            self.spawn([*COMMAND, "serve", "--port", str(self.port), *demo])
        wait_for(self.is_up)

    def stop(self):
        for process in self.processes:
            process.send_signal(signal.SIGINT)
        for process in self.processes:
            process.wait(60)
        self.processes = []

    def client_for(self, username):
        made = treemend("token", username, "--create", env=self.env)
        assert made.returncode == 0, made.stderr
        return HttpClient(self.url, made.stdout.strip())

    def _greeting(self):
        return text if "Password:" in (text := self.log.read_text()) else None

    def compose_commands(self):
        """By service, in the order that they start."""
        services = yaml.safe_load(_COMPOSE_FILE.read_text())["services"]
        commands = {}
        for name in ("setup", "web", "inference", "worker-short", "worker-long"):
            program, *arguments = services[name]["command"]
            line = " ".join(arguments).replace("0.0.0.0", "127.0.0.1")
            ports = {"8000": self.port, "8001": self._inference_port}
            here = re.sub(r"800[01]", lambda found, to=ports: str(to[found[0]]), line).split()
            commands[name] = [Path(sys.executable).with_name(program), *here]
        return commands

    def _start_as_compose_does(self):
        for name, command in self.compose_commands().items():
            self.spawn(command)
            if name == "setup":
                assert self.processes.pop().wait() == 0, self.log.read_text()

    def spawn(self, command, env=None):
        ours = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [str(part) for part in command],
                env=ours | self.env | (env or {}),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def kill(self, process):
        """As `kill -9` does, with its children."""
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)

    def is_up(self):
        assert all(process.poll() is None for process in self.processes), self.log.read_text()
        try:
            return _opener.open(f"{self.url}/healthz", timeout=30).status == 200
        except OSError:
            return False


class HttpClient(ApiClient):
    def __init__(self, url, token):
        self._url, self._token = url, token
        if not (settings.configured or "DJANGO_SETTINGS_MODULE" in os.environ):
            settings.configure()  # in a benchmark, for the encoder of uploads

    def send(self, method, path, body=None, form=None):
        if form is not None:
            data, kind = encode_multipart(BOUNDARY, multipart_fields(form)), MULTIPART_CONTENT
        else:
            data, kind = None if body is None else json.dumps(body).encode(), "application/json"
        headers = {"Authorization": f"Token {self._token}", "Content-Type": kind}
        try:
            response = _opener.open(
                Request(f"{self._url}/api/v1/{path}", data, headers, method=method)
            )
        except HTTPError as refusal:
            response = refusal
        with response:
            return Answer(
                response.status,
                response.read().decode("utf-8", "surrogateescape"),
                dict(response.headers),
            )

    def finished(self, job):
        wait_for(lambda: self.get(f"jobs/{job}/")["state"] not in ("pending", "running"))
        return self.get(f"jobs/{job}/")

    def work(self, project=None, seconds=300):
        def is_idle():
            return all(job["finished"] for job in self.jobs(project))

        wait_for(is_idle, seconds)
        assert [job["error"] for job in self.jobs(project) if "worker's log" in job["error"]] == []
