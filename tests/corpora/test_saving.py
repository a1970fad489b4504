import pytest

from tests.awkward_files import CLEAN, KEPT
from tests.samples import conllu, edited, tree

pytestmark = pytest.mark.production


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, CLEAN)


@pytest.fixture
def state(ada, corpus):
    return ada.open(ada.sentence_ids(corpus)[0])


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize(("head", "message"), [("1", "cycle"), ("9", "the last word is 4")])
def test_a_broken_tree_is_refused_even_as_a_draft(ada, state, head, message, approve):
    answer = ada.save(state, edited(state["conllu"], 2, head=head), approve)
    assert answer.status == 400 and message in answer.json["problems"][0]["message"]
    assert ada.open(state["id"]) == state


@pytest.mark.parametrize("cells", [{"head": "_"}, {"deprel": "_"}, {"head": "0"}])
def test_an_incomplete_tree_can_be_a_draft_but_not_approved(ada, state, cells):
    incomplete = edited(state["conllu"], 1, **cells)
    assert ada.save(state, incomplete).status == 400
    saved = ada.save(state, incomplete, approve=False).json
    assert (saved["status"], saved["version"], saved["conllu"]) == ("draft", 2, incomplete)


@pytest.mark.parametrize("text", ["nonsense", CLEAN, "1\ta\0" + "\t_" * 8])
def test_text_that_is_not_one_sentence_is_refused(ada, state, text):
    assert ada.save(state, text).status == 400


def test_a_stale_save_gets_the_other_persons_version_and_changes_nothing(ada, member, state):
    theirs = edited(state["conllu"], 1, lemma="bea")
    member("bea").save(state, theirs)
    answer = ada.save(state, edited(state["conllu"], 1, lemma="ada"))
    assert (answer.status, answer.json["conllu"], answer.json["author"]) == (409, theirs, "bea")
    assert ada.open(state["id"])["conllu"] == theirs


def test_history_has_every_version_and_its_author(ada, member, state):
    draft = ada.save(state, edited(state["conllu"], 1, lemma="x"), approve=False).json
    member("bea").save(draft, state["conllu"])
    history = ada.all(f"sentences/{state['id']}/history/")
    assert [(row["version"], row["kind"], row["author"]) for row in history] == [
        (3, "approval", "bea"),
        (2, "draft", "ada"),
        (1, "upload", "ada"),
    ]
    assert history[1]["conllu"] == draft["conllu"]


def test_a_newer_draft_leaves_the_approved_tree_in_the_treebank(ada, corpus, state):
    approved = ada.save(state).json
    draft = edited(state["conllu"], 1, head="_")
    ada.save(approved, draft, approve=False)
    assert ada.export(corpus, "status=approved") == state["conllu"]
    assert ada.export(corpus).startswith(draft)


def test_an_edit_moves_the_enhanced_arc_that_mirrored_it(ada, project):
    state = ada.open(ada.sentence_ids(ada.upload(project, KEPT["enhanced"]))[0])
    state = ada.save(state, edited(state["conllu"], 1, deps="2:det")).json
    moved = ada.save(state, edited(state["conllu"], 1, deprel="amod")).json
    assert "\t2\tamod\t2:amod\t" in moved["conllu"]


def test_an_excluded_sentence_leaves_the_export_until_it_is_restored(ada, corpus, state):
    path = f"sentences/{state['id']}/status/"
    ada.post(path, {"version": ada.save(state).json["version"], "status": "excluded"})
    assert ada.export(corpus) == CLEAN.removeprefix(state["conllu"])
    assert ada.post(path, {"version": 3, "status": "restored"})["status"] == "approved"
    assert ada.export(corpus) == CLEAN


def test_the_validator_warns_at_the_word_and_does_not_block(ada, state):
    odd = edited(state["conllu"], 2, deprel="subject")
    problems = ada.post(f"sentences/{state['id']}/check/", {"conllu": odd})["problems"]
    assert any(each["word"] == "2" and "subject" in each["message"] for each in problems)
    assert ada.save(state, odd).json["status"] == "approved"


def test_a_project_with_its_own_labels_is_checked_against_its_own_data(ada):
    project = ada.new_project(scheme="own")
    (sentence,) = ada.sentence_ids(ada.upload(project, [tree("sod/N/0/Sb")], "train"))
    checked = ada.post(f"sentences/{sentence}/check/", {"conllu": conllu(tree("sod/N/0/Sub"))})
    assert [each["message"] for each in checked["problems"]] == [
        "The relation Sub is new to this project."
    ]
    assert [each["value"] for each in ada.get(f"projects/{project}/inventory/")["deprel"]] == ["Sb"]


def test_split_and_merge_keep_order_history_and_links(ada, corpus, state):
    edit = {"version": 1, "conllu": edited(state["conllu"], 4, lemma="unsaved")}
    first, second = ada.post(f"sentences/{state['id']}/split/", edit | {"before": 3})["sentences"]
    assert [row["text"] for row in ada.sentences(corpus)] == ["Le café", "ferme.", "Va au port"]
    assert "unsaved" in second["conllu"]
    assert ada.all(f"sentences/{second['id']}/history/")[-1]["conllu"] == state["conllu"]

    body = {"version": first["version"], "conllu": first["conllu"]}
    ada.post(f"sentences/{first['id']}/merge/", body | {"following_version": second["version"]})
    rows = ada.sentences(corpus)
    assert [(row["position"], row["text"]) for row in rows] == [
        (1, "Le café ferme."),
        (2, "Va au port"),
    ]
    assert second["id"] in {row["sentence"] for row in ada.all(f"sentences/{first['id']}/history/")}
    assert ada.browser.get(f"/sentences/{second['id']}/").url == f"/sentences/{first['id']}/"
