"""Agreement within a project, and what it may show to whom."""

import pytest

from annotator.corpora.models import Annotation
from tests.samples import conllu, edited, tree

TREE = tree("Dogs/NOUN/2/nsubj bark/VERB/0/root")
CELL = "table=confused-relations&row=nsubj / secret&column=Times"


@pytest.fixture
def team(ada, project, member):
    """Three annotators, and the one sentence that two of them are to annotate."""
    ada.change_project(project, double_share=100)
    people = [member(name) for name in ("bo", "cy", "di")]
    return *people, ada.sentence_ids(ada.upload(project, [TREE]))[0]


def annotate(person, sentence, relation, finished=True):
    text = edited(conllu(TREE), 1, deprel=relation)
    assert person.save(person.open(sentence), text, approve=finished).status == 200


def everything_shown(person, project):
    api = [
        f"projects/{project}/agreement/{end}" for end in ("", f"csv/?{CELL}", f"sentences/?{CELL}")
    ]
    pages = [
        f"/projects/{project}/agreement/{end}"
        for end in ("", "sentences/?table=agreement&row=LAS&column=Compared")
    ]
    return [person.send("GET", path).text for path in api] + [
        person.browser.get(p).text for p in pages
    ]


def test_agreement_is_on_each_persons_last_finished_tree(ada, project, team):
    bo, cy, _, sentence = team
    annotate(bo, sentence, "obl")
    annotate(bo, sentence, "nsubj")
    annotate(bo, sentence, "iobj", finished=False)
    annotate(cy, sentence, "obj")
    tables = {table["key"]: table for table in ada.get(f"projects/{project}/agreement/")["tables"]}
    observed = {row["label"]: row["values"][1] for row in tables["agreement"]["rows"]}
    assert (observed["UAS"], observed["LAS"]) == (100, 50)
    assert [row["label"] for row in tables["pairs"]["rows"]] == ["bo and cy"]
    assert [row["label"] for row in tables["confused-relations"]["rows"]] == ["nsubj / obj"]


def test_nobody_sees_a_tree_here_before_finishing_their_own(ada, project, team):
    bo, cy, di, sentence = team
    annotate(di, sentence, "obj", finished=False)
    annotate(bo, sentence, "secret")
    for person in (ada, cy, di):
        assert not any("secret" in text for text in everything_shown(person, project))
    annotate(cy, sentence, "nsubj")
    assert all("secret" in text for text in everything_shown(cy, project))
    assert not any("secret" in text for text in everything_shown(di, project))


def test_the_sway_sets_those_who_saw_the_proposal_against_those_who_did_not(ada, project, team):
    bo, cy, _, sentence = team
    annotate(bo, sentence, "nsubj")
    annotate(cy, sentence, "obj")
    Annotation.objects.update(proposal=conllu(TREE), saw_proposal=False)
    Annotation.objects.filter(author=bo.user).update(saw_proposal=True)
    sway = ada.send("GET", f"projects/{project}/agreement/csv/?table=sway").text
    assert sway.splitlines()[-1] == "Sway,,0.0,0.0,50.0"
