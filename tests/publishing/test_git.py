"""Syncing with a real git server: what comes in, what goes out, and what a failure costs."""

import logging
from datetime import timedelta
from itertools import count

import pytest
from django.apps import apps
from django.db import transaction
from django.utils import timezone

from annotator.accounts.models import AllowedHost
from annotator.backups.layout import backed_up_models
from annotator.jobs import table
from annotator.jobs.models import Job
from annotator.jobs.table import Run, requeue_abandoned
from annotator.nlp.publishing.git.keys import public_key_of
from annotator.publishing.actions.git.linking import sync_on_schedule
from annotator.publishing.models import Repository, RepositorySecret
from tests.in_process import Member
from tests.publishing.git_server import GitServer, Upstream, needs_git
from tests.samples import conllu, edited, tree

pytestmark = needs_git

TRAIN, TEST = "en_t-ud-train.conllu", "en_t-ud-test.conllu"
A, B, C, D, E, F = (
    conllu(tree(f"{noun}/NOUN/2/nsubj {verb}/VERB/0/root", f"# sent_id = {noun}"))
    for noun, verb in map(
        str.split, ["Dogs bark", "Cats purr", "Birds sing", "Frogs leap", "Owls hoot", "Bees hum"]
    )
)
LONG = conllu(tree("Ducks/X/2/nsubj quack/X/0/root geese/X/4/nsubj honk/X/2/conj", "# sent_id = L"))
FIRST = conllu(tree("Ducks/X/2/nsubj quack/X/0/root", "# sent_id = L"))
SECOND = conllu(tree("geese/X/2/nsubj honk/X/0/root", "# sent_id = L2"))


def lemma(text, value, word=1):
    return edited(text, word, lemma=value)


@pytest.fixture
def upstream(tmp_path, settings):
    settings.DATA_DIR = tmp_path / "data"
    upstream = Upstream(tmp_path)
    upstream.commit({TRAIN: A + B + C + LONG, TEST: D, "not-to-release/a.conllu": A})
    return upstream


@pytest.fixture
def server(db, tmp_path, upstream):
    with GitServer(tmp_path) as server:
        AllowedHost.objects.create(name=server.host)
        yield server


class Site:
    def __init__(self, person, project):
        self.person, self.path = person, f"projects/{project}/repository/"

    def link(self, **fields):
        return self.person.finished(self.person.post(self.path, fields)["job"])

    def try_sync(self):
        return self.person.finished(self.person.post(f"{self.path}sync/")["job"])

    def sync(self):
        job = self.try_sync()
        assert job["state"] == "done", job["error"]
        return tuple(job["result"][key] for key in ("pulled", "pushed", "conflicts"))

    def corpus(self, path=TRAIN):
        return self.person.get(self.path)["files"][path]

    def ids(self, path=TRAIN):
        return self.person.sentence_ids(self.corpus(path))

    def text(self, path=TRAIN, query=""):
        return self.person.export(self.corpus(path), query)

    def settle(self, *sides):
        for conflict, side in zip(self.person.all(f"{self.path}conflicts/"), sides, strict=True):
            started = self.person.post(f"git-conflicts/{conflict['id']}/", {"side": side})
        assert self.person.result(started)["conflicts"] == 0


@pytest.fixture
def here(ada, project, server):
    here = Site(ada, project)
    job = here.link(url=server.url, branch="main", username=server.user, password=server.token)
    assert job["result"] == {"pulled": 5, "pushed": 0, "conflicts": 0}, job["error"]
    return here


@pytest.fixture(autouse=True)
def no_training(monkeypatch):
    """Only syncs and imports run, and not the training that they queue."""
    waiting, kinds = table.waiting_jobs, ("sync", "import")
    monkeypatch.setattr(table, "waiting_jobs", lambda queue: waiting(queue).filter(kind__in=kinds))


def test_edits_go_both_ways_and_commits_hold_only_their_authors_lines(ada, member, here, upstream):
    assert here.text(TEST, "status=approved&split=test") == D
    bea, (a, b, c, _) = member("bea"), here.ids()
    bea.edit(a, 1, lemma="dog")
    ada.edit(b, 1, lemma="cat")
    bea.edit(c, 1, approve=False, lemma="unsure")
    upstream.commit({TRAIN: lemma(A, "bark", 2) + B + lemma(C, "sing", 2) + LONG})
    assert here.sync() == (2, 2, 0)
    merged = lemma(lemma(A, "dog"), "bark", 2) + lemma(B, "cat")
    assert (
        upstream.read(TRAIN)
        == here.text(query="status=approved")
        == merged + lemma(C, "sing", 2) + LONG
    )
    assert ada.open(c)["conllu"] == lemma(lemma(C, "unsure"), "sing", 2)
    log = upstream.git("log", "-2", "--numstat", "--format=%an").split()
    assert log == ["ada", "1", "1", TRAIN, "bea", "1", "1", TRAIN]
    assert here.sync() == (0, 0, 0)
    upstream.git("fsck", "--strict")


def test_new_deleted_and_moved_sentences_come_in_as_a_batch_that_reverts(
    ada, project, here, upstream
):
    b = here.ids()[1]
    upstream.commit({TRAIN: FIRST + SECOND + E + A, TEST: B + D})
    assert here.sync()[1:] == (0, 0)
    assert (here.text(), here.text(TEST)) == (FIRST + SECOND + E + A, B + D)
    assert (here.ids(TEST)[0], ada.open(b)["split"]) == (b, "test")
    (batch,) = ada.all(f"projects/{project}/batches/")
    assert "Moved" in ada.browser.get(f"/batches/{batch['id']}/").text
    ada.post(f"batches/{batch['id']}/revert/")
    assert (here.text(query="status=approved"), here.text(TEST)) == (A + B + C + LONG, D)


def test_a_renamed_file_keeps_its_corpus_and_a_broken_one_holds_up_no_other(ada, here, upstream):
    corpus, dev = here.corpus(TEST), "en_t-ud-dev.conllu"
    upstream.commit(
        {TEST: None, dev: lemma(D, "frog"), "more/new.conllu": F, TRAIN: A + "1\tbroken\n"}
    )
    assert here.sync() == (2, 0, 0)
    assert (here.corpus(dev), here.text(dev, "split=dev")) == (corpus, lemma(D, "frog"))
    assert [row["status"] for row in ada.sentences(here.corpus("more/new.conllu"))] == ["new"]
    assert here.text() == A + B + C + LONG
    assert f"{TRAIN}:5:" in ada.get(here.path)["notices"][0]


def test_a_conflict_holds_up_only_its_own_sentence(ada, project, here, upstream):
    a, b, c, long = here.ids()
    for sentence in (a, b, c, long):
        ada.edit(sentence, 1, lemma="ours")
    theirs = [lemma(lemma(text, "theirs"), "also", 2) for text in (A, B)]
    upstream.commit({TRAIN: "".join(theirs) + LONG})
    assert here.sync() == (0, 1, 3)
    assert upstream.read(TRAIN) == "".join(theirs) + lemma(LONG, "ours")
    assert "Both sides changed the lemma of 1" in ada.browser.get(f"/projects/{project}/git/").text
    here.settle("ours", "theirs", "ours")
    assert here.sync() == (0, 2, 0)
    expected = lemma(theirs[0], "ours") + theirs[1] + lemma(C, "ours") + lemma(LONG, "ours")
    assert upstream.read(TRAIN) == here.text() == expected


def test_a_split_goes_out_only_when_both_halves_are_approved(ada, here, upstream):
    long = here.ids()[3]
    ada.post(f"sentences/{long}/split/", {"version": 1, "conllu": LONG, "before": 3})
    assert ada.save(ada.open(long), FIRST).status == 200
    assert here.sync() == (0, 0, 0)
    assert ada.save(ada.open(here.ids()[4]), SECOND).status == 200
    assert (here.sync(), here.sync()) == ((0, 2, 0), (0, 0, 0))
    assert upstream.read(TRAIN) == here.text() == A + B + C + FIRST + SECOND

    ada.edit(here.ids()[4], 1, lemma="goose")
    upstream.commit({TRAIN: A + B + C + LONG})
    assert here.sync() == (0, 0, 1)
    here.settle("ours")
    assert here.sync() == (0, 2, 0)
    assert upstream.read(TRAIN) == here.text() == A + B + C + FIRST + lemma(SECOND, "goose")


def test_a_refused_push_loses_nothing_and_a_side_branch_takes_it(ada, here, server, upstream):
    upstream.add_hook("update", 'test "$1" != refs/heads/main || { echo It is protected; exit 1; }')
    a, b, *_ = here.ids()
    ada.edit(a, 1, lemma="dog")
    error = here.try_sync()["error"]
    assert "It is protected" in error and "side branch" in error

    here.link(url=server.url, branch="main", side_branch="fixes")
    assert (here.sync(), here.sync()) == ((0, 1, 0), (0, 0, 0))
    first = upstream.git("rev-parse", "fixes").strip()
    upstream.commit({TRAIN: A + B + lemma(C, "bird") + LONG})
    ada.edit(b, 1, lemma="cat")
    assert here.sync() == (1, 1, 0)
    expected = lemma(A, "dog") + lemma(B, "cat") + lemma(C, "bird") + LONG
    assert upstream.read(TRAIN, "fixes") == expected != upstream.read(TRAIN)
    upstream.git("merge-base", "--is-ancestor", first, "fixes")

    upstream.commit({TRAIN: expected})  # the pull request is squashed, after one edit was undone
    ada.edit(a, 1, lemma="_")
    assert here.sync() == (0, 1, 0)
    assert upstream.read(TRAIN, "fixes") == here.text() == expected.replace("\tdog\t", "\t_\t")


def test_a_commit_that_arrives_during_the_sync_is_merged_and_not_overwritten(
    ada, here, server, upstream
):
    def commit_once():
        server.before_push = lambda: None
        upstream.commit({TEST: lemma(D, "frog")})

    server.before_push = commit_once
    ada.edit(here.ids()[0], 1, lemma="dog")
    assert here.sync() == (1, 1, 0)
    assert (upstream.read(TEST), upstream.read(TRAIN)) == (here.text(TEST), here.text())


def test_rewritten_history_does_not_take_away_approved_work(ada, here, upstream):
    ada.edit(here.ids()[0], 1, lemma="dog")
    here.sync()
    upstream.commit({TRAIN: A + lemma(B, "cat") + C + LONG}, onto="main~1")
    assert (here.sync(), here.sync()) == ((1, 0, 1), (0, 0, 1))
    assert "Keep ours" in ada.get(here.path)["notices"][0]
    here.settle("ours")
    assert here.sync() == (0, 1, 0)
    assert upstream.read(TRAIN) == here.text() == lemma(A, "dog") + lemma(B, "cat") + C + LONG


class Killed(BaseException):
    """No handler catches it, so nothing is cleaned up, as after `kill -9`."""


def test_a_sync_that_is_killed_before_any_of_its_writes_ends_the_same(
    ada, here, upstream, monkeypatch
):
    a = here.ids()[0]
    ada.edit(a, 1, lemma="dog")
    upstream.commit({TRAIN: A + E + lemma(B, "cat") + FIRST + SECOND, "new.conllu": F})
    start, fenced = upstream.git("rev-parse", "main").strip(), Run.fenced

    def killed_at(limit):
        writes = count()

        def dying(run):
            if next(writes) == limit:
                raise Killed
            return fenced(run)

        monkeypatch.setattr(Run, "fenced", dying)
        try:
            here.sync()
        except Killed:
            return True
        return False

    for limit in count():
        with transaction.atomic():
            if not killed_at(limit):
                break
            Job.objects.update(lease_until=timezone.now())
            requeue_abandoned()
            ada.edit(a, 1, lemma="hound")
            assert here.sync()[2] == 0
            expected = lemma(A, "hound") + E + lemma(B, "cat") + FIRST + SECOND
            assert (upstream.read(TRAIN), here.text(), here.text("new.conllu")) == (
                expected,
                expected,
                F,
            )
            transaction.set_rollback(True)
        upstream.git("update-ref", "refs/heads/main", start)
    assert limit > 8


def test_credentials_are_used_and_never_given_away(ada, project, server, caplog):
    caplog.set_level(logging.DEBUG)
    here = Site(ada, project)
    assert "Enter them again" in here.link(url=server.url, username="x", password="wrong")["error"]
    with_token = server.url.replace("//", f"//{server.user}:{server.token}@")
    assert here.link(url=with_token)["state"] == "done"
    assert ada.get(here.path)["branch"] == "main"
    rows = [list(model._base_manager.values()) for model in backed_up_models(apps)]
    shown = [ada.get(here.path), ada.browser.get(f"/projects/{project}/git/").text, caplog.text]
    assert server.token not in repr([rows, shown, bytes(RepositorySecret.objects.get().encrypted)])
    assert RepositorySecret not in backed_up_models(apps)

    here.link(url=server.url.replace("treebank", "other"))
    assert server.authorizations[-1] is None


def test_only_allowed_hosts_are_contacted_even_through_a_redirect(ada, here, server, tmp_path):
    with GitServer(tmp_path) as other:
        assert "Allowed hosts" in ada.send("POST", here.path, {"url": other.url}).text
        server.redirect_to = other.host
        assert "Allowed hosts" in here.try_sync()["error"]
        assert other.authorizations == []
        AllowedHost.objects.create(name=other.host)
        here.try_sync()
        assert other.authorizations == [None]
    AllowedHost.objects.all().delete()
    server.authorizations.clear()
    assert ("Allowed hosts" in here.try_sync()["error"], server.authorizations) == (True, [])


def test_only_an_administrator_links_a_folder_and_none_of_its_hooks_runs(
    ada, project, upstream, tmp_path
):
    root = Member("root", is_superuser=True)
    here = Site(root, project)
    for url in (str(upstream.bare), upstream.bare.as_uri()):
        assert ada.send("POST", here.path, {"url": url}).status == 403
    for name in ("pre-receive", "update", "post-receive", "reference-transaction"):
        upstream.add_hook(name, f"touch {tmp_path}/ran")
    earlier = ada.upload(project, A + B + C + LONG, "train", name=TRAIN.removesuffix(".conllu"))
    ada.edit(ada.sentence_ids(earlier)[0], 1, lemma="dog")
    assert here.link(url=str(upstream.bare), every_minutes=60)["result"]["conflicts"] == 1
    assert here.corpus() == earlier
    here.settle("ours")

    sync_on_schedule()
    assert not Job.objects.filter(kind="sync", state="pending").exists()
    Repository.objects.update(attempted=timezone.now() - timedelta(hours=1))
    sync_on_schedule()
    assert root.result(root.get(here.path))["pushed"] == 1
    assert (upstream.read(TRAIN), (tmp_path / "ran").exists()) == (here.text(), False)

    here.link(url=str(upstream.work))
    ada.edit(here.ids()[1], 1, lemma="cat")
    assert "checked out" in here.try_sync()["error"]
    ada.call("DELETE", here.path)
    assert (RepositorySecret.objects.count(), len(ada.sentence_ids(earlier))) == (0, 4)


def test_ssh_signs_in_with_the_deploy_key_alone(ada, project, upstream, tmp_path, monkeypatch):
    """This `ssh` notes its key and options, and then runs the git command on this machine."""
    program = tmp_path / "bin" / "ssh"
    program.parent.mkdir()
    program.write_text(
        f'#!/bin/sh\necho "$@" > {tmp_path}/options\nwhile [ $# -gt 1 ]; do\n'
        f'  [ "$1" = -i ] && cp "$2" {tmp_path}/key\n  shift\ndone\n'
        f'cd {tmp_path} && exec sh -c "$1"\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=":")
    AllowedHost.objects.create(name="localhost")
    here = Site(ada, project)
    assert here.link(url="git@localhost:treebank.git", branch="main")["error"] == ""
    ada.edit(here.ids()[0], 1, lemma="dog")
    assert (here.sync(), upstream.read(TRAIN)) == ((0, 1, 0), here.text())
    assert public_key_of((tmp_path / "key").read_text()) == ada.get(here.path)["deploy_key"]
    assert "IdentitiesOnly=yes" in (tmp_path / "options").read_text()
