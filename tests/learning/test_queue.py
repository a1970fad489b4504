import pytest
from django.utils import timezone

from annotator.corpora.models import Assignment, Sentence
from tests.samples import numbered

pytestmark = pytest.mark.production


def first_for(person, project):
    response = person.browser.get(f"/projects/{project}/correct/")
    return person.open(int(response.url.split("/")[2])) if response.status_code == 302 else None


def work_through(person, project, count):
    states = [first_for(person, project)]
    while len(states) < count:
        person.save(states[-1])
        states.append(person.get(f"sentences/{states[-1]['id']}/next/"))
    return states


def test_training_sentences_come_by_doubt_and_held_out_ones_at_random(ada, project):
    ada.change_project(project, queue_order="doubt")
    ada.upload(project, numbered(300))
    for sentence in Sentence.objects.all():
        Sentence.objects.filter(pk=sentence.pk).update(doubt=sentence.position / 1000)
    states = work_through(ada, project, 60)
    doubtful = [state["position"] for state in states if state["split"] == "train"]
    held_out = [state["position"] for state in states if state["split"] != "train"]
    assert doubtful == sorted(doubtful, reverse=True) and doubtful[0] > 290
    assert 2 < len(held_out) < 28 and min(held_out) < min(doubtful)


def test_in_file_order_a_skipped_sentence_comes_round_last(ada, project):
    ada.change_project(project, queue_order="file")
    first, *_ = ada.sentence_ids(ada.upload(project, numbered(3)))
    ada.post(f"sentences/{first}/status/", {"version": 1, "status": "skipped"})
    assert [state and state["position"] for state in work_through(ada, project, 4)] == [
        2,
        3,
        1,
        None,
    ]


def test_two_people_are_not_handed_the_same_sentence_until_a_hold_lapses(ada, member, project):
    ada.upload(project, numbered(2))
    bea, cem = member("bea"), member("cem")
    assert first_for(ada, project)["id"] != (hers := first_for(bea, project))["id"]
    assert first_for(cem, project) is None
    assert cem.open(hers["id"])["held_by"] == ["bea"]
    Assignment.objects.update(until=timezone.now())
    assert first_for(cem, project)


def test_nobody_is_handed_anothers_draft(ada, member, project):
    (sentence,) = ada.sentence_ids(ada.upload(project, numbered(1)))
    ada.save(ada.open(sentence), approve=False)
    assert first_for(member("bea"), project) is None
    assert first_for(ada, project)["id"] == sentence


def test_a_batch_is_its_persons_alone_and_returns_when_they_leave(ada, member, project):
    corpus = ada.upload(project, numbered(3))
    bea = member("bea")
    assigned = ada.post(f"projects/{project}/assignments/", {"user": "bea", "count": 9})
    assert assigned == {"assigned": 3} and first_for(ada, project) is None
    bea.save(first_for(bea, project))
    ada.post(f"projects/{project}/members/", {"user": "bea", "role": None})
    assert first_for(ada, project)["status"] == "new"
    (approved,) = ada.sentences(corpus, "status=approved")
    assert ada.open(approved["id"])["author"] == "bea"
