"""A project with one of everything that a route can name, and the site's routes."""

import re
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver
from django.utils import timezone

from annotator.accounts.actions.users import issue_token
from annotator.accounts.models import Invitation
from annotator.classifiers.models import ToolCase
from annotator.corpora.models import Recording
from annotator.publishing.models import Repository
from annotator.search.models import Suspect
from tests.domains import correct_statutes, statutes, two_domain_project
from tests.samples import conllu, numbered

RULE = "rule r { pattern { X [upos=NUM] } commands { X.NumType = Card } }"


def routes(patterns=None, prefix=""):
    """Each route with its view. Django admin has rules of its own, and counts as one."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if route == "admin/":
            yield route, None
        elif hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", r"<\1>", route), pattern.callback


def furnish(manager, name="Name"):
    """Returns each object's id, under the word that stands before it in a route."""
    project, to_correct = two_domain_project(manager)
    correct_statutes(manager, project, to_correct)
    trees = numbered(6, start=900)
    corpus = manager.upload(project, trees, name=name, domain=name)
    sentence = manager.sentence_ids(corpus)[0]
    approved = manager.sentence_ids(to_correct)[0]

    def make(kind, body=None, form=None, under=f"projects/{project}"):
        return manager.call("POST", f"{under}/{kind}/", body, form)

    def newest(kind):
        manager.work()
        return manager.all(f"projects/{project}/{kind}/")[0]["id"]

    make("releases", {"name": "1.0"})
    make("frame-types/starter")
    topic = make("topics", {"name": name})["id"]
    regimes = {"target": "law", "regimes": ["target", "source"], "seconds": 10}
    file = {"file": ("copy.conllu", conllu(*trees[1:]).encode())}
    invitation = Invitation.objects.create(
        project_id=project,
        note=name,
        digest="0" * 64,
        inviter=manager.user,
        expires=timezone.now() + timedelta(days=1),
    )
    issue_token(manager.user, name)
    detector = make("detectors", {"corpora": [corpus]})["id"]
    case = {"model_id": detector, "sentence_id": sentence, "word": 1, "chance": 0}
    audio = SimpleUploadedFile("talk.wav", b"RIFF")
    manager.browser.post(f"/projects/{project}/recordings/", {"files": audio})
    # Never synced: without an allowed host, a sync fails before it connects.
    repository = Repository.objects.create(
        project_id=project,
        url="http://127.0.0.1/none.git",
        branch=name[:200],
        linked_by=manager.user,
    )
    conflict = repository.sentences.create(
        sentence_id=approved, conflict=name, upstream=conllu(trees[0])
    )
    ids = {
        "git-conflicts": conflict.pk,
        "recordings": Recording.objects.latest("pk").pk,
        "projects": project,
        "corpora": corpus,
        "sentences": sentence,
        "threads": make("threads", {"text": name}, under=f"sentences/{sentence}")["id"],
        "experiments": make("experiments", regimes)["id"],
        "batches": make("batches", {"rules": RULE})["id"],
        "rules": make("rules", {"rules": RULE})["results"][0]["id"],
        "audits": make("audits", {"take": 1, "every": 2}, under=f"corpora/{corpus}")["id"],
        "previews": make("revise", form=file, under=f"corpora/{corpus}")["id"],
        "topics": topic,
        "word-classes": make("word-classes", {"name": "sums", "words": "fee"})["id"],
        "extraction-rules": make("rules", {"text": '"Article"'}, under=f"topics/{topic}")["id"],
        "suspects": Suspect.objects.create(sentence_id=approved, arc="", score=1, reasons=[]).pk,
        "tool-models": detector,
        "tool-cases": ToolCase.objects.create(**case).pk,
        "invitations": invitation.pk,
        "tokens": manager.user.api_tokens.latest("pk").pk,
        "analyses": "scores",
        "parse-keys": make("parse-keys", {"name": name})["id"],
        "udpipe": "no-such-key",
        "join": "no-such-key",
        "reset": "MQ",
    }
    ids["comments"] = manager.all(f"sentences/{sentence}/threads/")[0]["comments"][0]["id"]
    ids |= {kind: newest(kind) for kind in ("releases", "frame-types", "models", "jobs")}
    parse = {"file": ("outside.conllu", conllu(*statutes(24, 30)).encode()), "name": name}
    outside = f"projects/{project}/outside-parses/?on=test/law"
    ids["outside-parses"] = manager.call("POST", outside, form=parse)["id"]
    return ids | {"compare": ids["releases"]}


def address(route, ids):
    """The route with the furnished project's objects in it."""
    filled = re.sub(r"([\w-]+)/<\w+>", lambda found: f"{found[1]}/{ids[found[1]]}", route)
    return "/" + filled.replace("<token>", "no-such-token")
