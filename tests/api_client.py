"""What tests do through the REST API, however the requests travel."""

import json
from dataclasses import dataclass
from pathlib import Path

import conllu as conllu_library
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.writing import write_treebank
from tests.samples import edited


@dataclass
class Answer:
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text)


def multipart_fields(form):
    def field(value):
        if isinstance(value, list):
            return [field(each) for each in value]
        return SimpleUploadedFile(*value) if isinstance(value, tuple) else value

    return {name: field(value) for name, value in form.items()}


def assert_conllu_reads_the_same(text):
    """An independent reader finds the same lines, forms and heads in a file as ours."""
    ours = read_text(text) if text.strip() else []
    theirs = [sentence for sentence in conllu_library.parse(text) if sentence]
    assert [[token["form"] for token in sentence] for sentence in theirs] == [
        [token.form for token in sentence.tokens] for sentence in ours
    ]
    assert [[token.get("head") for token in sentence] for sentence in theirs] == [
        [token.head_id for token in sentence.tokens] for sentence in ours
    ]


class ApiClient:
    def send(self, method, path, body=None, form=None) -> Answer:
        """`path` is under /api/v1/. In `form`, a file is `(name, bytes)`, or a list of such."""
        raise NotImplementedError

    def work(self, project=None):
        """Return when the jobs are done."""
        raise NotImplementedError

    def call(self, method, path, body=None, form=None):
        answer = self.send(method, path, body, form)
        assert answer.status < 300, answer.text
        return answer.json if answer.text else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, body=None):
        return self.call("POST", path, body)

    def all(self, path):
        """Every page of a list."""
        page = self.get(path)
        more = self.all(page["next"].split("/api/v1/")[1]) if page["next"] else []
        return page["results"] + more

    def new_project(self, **settings):
        defaults = {"name": "Trial", "language": "en", "training_seconds": 30}
        return self.post("projects/", defaults | settings)["id"]

    def start_upload(self, project, content, role="correct", file_name="upload.conllu", **fields):
        """`content` is text, bytes, a path or sentences. Returns `{id, job}`."""
        if isinstance(content, Path):
            file_name, content = content.name, content.read_bytes()
        elif not isinstance(content, str | bytes):
            content = "".join(write_treebank(content))
        data = content.encode() if isinstance(content, str) else content
        form = {"file": (file_name, data), "role": role, **fields}
        return self.call("POST", f"projects/{project}/corpora/", form=form)

    def upload(self, project, content, role="correct", **fields):
        """Returns the corpus's id once it is imported. The jobs that follow may still wait."""
        started = self.start_upload(project, content, role, **fields)
        self.result(started)
        return started["id"]

    def finished(self, job):
        """The job, once it has ended."""
        raise NotImplementedError

    def result(self, started):
        """What the job in an answer `{job}` gives, once it has succeeded."""
        job = self.finished(started["job"])
        assert job["state"] == "done", job["error"]
        return job["result"]

    def change_project(self, project, **settings):
        self.call("PATCH", f"projects/{project}/", settings)

    def sentences(self, corpus, query=""):
        return self.all(f"corpora/{corpus}/sentences/?{query}")

    def sentence_ids(self, corpus):
        return [row["id"] for row in self.sentences(corpus)]

    def open(self, sentence):
        return self.get(f"sentences/{sentence}/")

    def save(self, state, conllu=None, approve=True, **more):
        """Save from the version in `state`, and return the Answer."""
        body = {
            "version": state["version"],
            "conllu": conllu or state["conllu"],
            "approve": approve,
        }
        return self.send("PUT", f"sentences/{state['id']}/", body | more)

    def edit(self, sentence, word, approve=True, **cells):
        """Change some cells of one word, save, and return the new state."""
        state = self.open(sentence)
        answer = self.save(state, edited(state["conllu"], word, **cells), approve)
        assert answer.status == 200, answer.text
        return answer.json

    def approve_all(self, rows, trees):
        for row, tree in zip(rows, trees, strict=True):
            answer = self.save(row, "".join(write_treebank([tree])))
            assert answer.status == 200, answer.text

    def export(self, corpus, query=""):
        answer = self.send("GET", f"corpora/{corpus}/export/?{query}")
        assert answer.status == 200, answer.text
        # `conllu` reads only its own formats, and takes a line that starts with # for a comment.
        is_conllu = ".conllu" in answer.headers["Content-Disposition"]
        if is_conllu and not answer.text.startswith("# global.columns = FORM"):
            assert_conllu_reads_the_same(answer.text)
        return answer.text

    def models(self, project):
        return self.all(f"projects/{project}/models/")

    def serving(self, project):
        return next((model for model in self.models(project) if model["serving"]), None)

    def evaluations(self, project, **wanted):
        rows = self.all(f"projects/{project}/evaluations/")
        return [row for row in rows if wanted.items() <= row.items()]

    def jobs(self, project, **wanted):
        return [
            job for job in self.all(f"projects/{project}/jobs/") if wanted.items() <= job.items()
        ]
