"""A small client for a Treemend site's REST API."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from treemend.sentences import Sentence, with_edits

PathLike = str | os.PathLike[str]
_SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER = 10, 600


class ApiError(Exception):
    """The site refused a request, or a job failed. `body` is the site's whole answer."""

    def __init__(self, detail: str, status: int, body: dict[str, Any]) -> None:
        super().__init__(detail)
        self.status, self.body = status, body


@dataclass
class StoredSentence:
    """A sentence as the site has it. Change `tokens`, and pass the whole to `Client.save`."""

    id: int
    version: int
    status: str
    split: str
    conllu: str
    tokens: Sentence

    @classmethod
    def of(cls, state: dict[str, Any]) -> "StoredSentence":
        fields = (state[name] for name in ("id", "version", "status", "split", "conllu"))
        return cls(*fields, Sentence.parse(state["conllu"]))  # type: ignore[call-arg]


class Client:
    """Waits and tries again when the site answers 429, or when a reply is lost."""

    def __init__(self, url: str, token: str) -> None:
        self._root = f"{url.rstrip('/')}/api/v1/"
        self._session = requests.Session()
        self._session.headers["Authorization"] = f"Token {token}"
        retry = Retry(
            total=10,
            connect=2,
            read=2,
            status_forcelist=[429],
            allowed_methods=None,  # each write has an Idempotency-Key, so repeating it is safe
            backoff_factor=0.5,
            raise_on_status=False,
        )
        self._session.mount(self._root, HTTPAdapter(max_retries=retry))

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        """Any call of the API, such as `request("GET", "projects/")`, with `requests`' options."""
        headers = {} if method == "GET" else {"Idempotency-Key": uuid.uuid4().hex}
        timeout = (_SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER)
        options = {"headers": headers, "timeout": timeout} | options
        response = self._session.request(method, self._root + path, **options)
        if not response.ok:
            is_json = response.headers.get("Content-Type") == "application/json"
            body = response.json() if is_json else {}
            detail = body.get("detail") or f"{response.status_code} {response.reason}"
            raise ApiError(detail, response.status_code, body)
        return response

    def listing(self, path: str, **filters: Any) -> Iterator[dict[str, Any]]:
        """Every row of a list, page after page."""
        query: Any = filters
        while query is not None:
            page = self.request("GET", path, params=query).json()
            yield from page["results"]
            query = urlsplit(page["next"]).query if page["next"] else None

    def create_project(self, name: str, language: str, **settings: Any) -> int:
        body = {"name": name, "language": language, **settings}
        return self.request("POST", "projects/", json=body).json()["id"]

    def upload(self, project: int, *files: PathLike, role: str = "correct", **fields: Any) -> int:
        """Uploads files as one corpus, waits until they are imported, and returns its id."""
        with ExitStack() as opened:
            parts = [("file", opened.enter_context(open(file, "rb"))) for file in files]
            form = {"role": role, **fields}
            started = self.request("POST", f"projects/{project}/corpora/", data=form, files=parts)
        self.wait(started.json()["job"])
        return started.json()["id"]

    def wait(self, job: int) -> Any:
        """Returns the job's result once it is done."""
        pause = 0.05
        while (state := self.request("GET", f"jobs/{job}/").json())["state"] != "done":
            if state["state"] in ("failed", "cancelled"):
                raise ApiError(state["error"] or "The job was cancelled.", 200, state)
            time.sleep(pause := min(pause * 1.5, 2))
        return state["result"]

    def export(self, corpus: int, **filters: Any) -> str:
        """The corpus's file. The filters are `status`, `split` and `proposals`."""
        return self.request("GET", f"corpora/{corpus}/export/", params=filters).content.decode()

    def sentences(self, corpus: int, **filters: Any) -> Iterator[StoredSentence]:
        """In file order, each as the editor opens it. For reading alone, `export` is faster."""
        # All the ids first: saving can take a sentence out of a filtered list, and shift its pages.
        ids = [row["id"] for row in self.listing(f"corpora/{corpus}/sentences/", **filters)]
        return map(self.sentence, ids)

    def sentence(self, pk: int) -> StoredSentence:
        return StoredSentence.of(self.request("GET", f"sentences/{pk}/").json())

    def save(self, sentence: StoredSentence, *, approve: bool = False) -> StoredSentence:
        """Raises ApiError with status 409 if someone else has saved the sentence meanwhile."""
        text = with_edits(sentence.conllu, sentence.tokens)
        body = {"version": sentence.version, "conllu": text, "approve": approve}
        return StoredSentence.of(self.request("PUT", f"sentences/{sentence.id}/", json=body).json())

    def download_model(self, project: int, path: PathLike) -> Path:
        """Saves the serving model as a zip, for `treemend.load`."""
        models = self.listing(f"projects/{project}/models/")
        serving = next((model for model in models if model["serving"]), None)
        if serving is None:
            raise ApiError("This project has no model yet.", 404, {})
        Path(path).write_bytes(self.request("GET", f"models/{serving['id']}/download/").content)
        return Path(path)
