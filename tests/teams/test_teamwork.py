import pytest

from annotator.accounts.models import Project
from tests.in_process import training_trees
from tests.samples import conllu, edited, numbered

pytestmark = pytest.mark.production
GOLD = conllu(*numbered(1))


def trains_on(project):
    return conllu(*training_trees(project))


def waits_for(person, project):
    return person.browser.get(f"/projects/{project}/team/").text


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, numbered(1))


@pytest.fixture
def sentence(ada, corpus):
    return ada.sentence_ids(corpus)[0]


def test_where_review_is_required_only_reviewed_trees_train(ada, member, project, sentence):
    ada.change_project(project, require_review=True)
    bea = member("bea")
    approved = bea.save(bea.open(sentence)).json
    assert trains_on(project) == "" and "To review" in waits_for(ada, project)
    reviewed = ada.post(f"sentences/{sentence}/review/", {"version": approved["version"]})
    assert reviewed["status"] == "reviewed" and trains_on(project) == GOLD
    second_thoughts = edited(GOLD, 2, deprel="flat")
    bea.save(reviewed, second_thoughts)
    assert trains_on(project) == GOLD
    ada.change_project(project, require_review=False)
    assert trains_on(project) == second_thoughts


def test_a_tree_that_is_sent_back_stops_training_and_returns_to_its_author(
    ada, member, project, sentence
):
    bea = member("bea")
    bea.save(bea.open(sentence))
    returned = ada.post(f"sentences/{sentence}/review/", {"version": 2, "accept": False})
    assert (returned["status"], returned["conllu"], trains_on(project)) == ("draft", GOLD, "")
    assert "Assigned to me" in waits_for(bea, project)


def test_threads_wait_for_those_named_and_flags_for_reviewers(ada, member, project, sentence):
    bea, cem = member("bea"), member("cem")
    path = f"sentences/{sentence}/threads/"
    asked = bea.post(path, {"text": "Is <b>this</b> right, @cem?", "word": "2", "form": "0"})
    bea.post(path, {"text": "Not a sentence", "is_flag": True})
    assert "Is &lt;b&gt;this" in waits_for(cem, project) and "Not a sentence" not in waits_for(
        cem, project
    )
    assert "Not a sentence" in waits_for(ada, project)
    cem.post(f"threads/{asked['id']}/", {"text": "It is."})
    assert "It is." in waits_for(bea, project) and "It is." not in waits_for(cem, project)
    bea.call("PATCH", f"threads/{asked['id']}/", {"resolved": True})
    assert "Nothing waits" in waits_for(bea, project)


def test_a_reviewers_draft_keeps_the_sentence_on_their_review_list(ada, member, project, sentence):
    member("bea").edit(sentence, 1)
    assert ada.edit(sentence, 1, approve=False, lemma="article")["can_accept"]
    assert "To review" in waits_for(ada, project)


def test_a_comment_after_sending_back_reaches_the_annotator(ada, member, project, sentence):
    bea, cem = member("bea"), member("cem")
    bea.edit(sentence, 1)
    ada.post(f"sentences/{sentence}/review/", {"version": 2, "accept": False})
    ada.post(f"sentences/{sentence}/threads/", {"text": "See the guidelines, and ask @Cem."})
    for person in (bea, cem):
        assert "See the guidelines" in waits_for(person, project)
    assert f"/sentences/{sentence}/?panel=comments" in waits_for(bea, project)


def test_a_comment_is_deleted_by_its_author_or_a_manager(ada, member, sentence):
    bea, cem, path = member("bea"), member("cem"), f"sentences/{sentence}/threads/"
    cem.post(f"threads/{bea.post(path, {'text': 'Why?'})['id']}/", {"text": "Because."})
    question, answer = cem.all(path)[0]["comments"]
    assert (question["can_delete"], answer["can_delete"]) == (False, True)
    assert cem.send("DELETE", f"comments/{question['id']}/").status == 403
    cem.call("DELETE", f"comments/{answer['id']}/")
    assert [each["text"] for each in ada.all(path)[0]["comments"]] == ["Why?"]
    ada.call("DELETE", f"comments/{question['id']}/")
    assert ada.all(path) == []


def test_a_skip_in_double_annotation_is_that_persons_alone(ada, member, project):
    ada.change_project(project, double_share=100, queue_order="file")
    first, second = ada.sentence_ids(ada.upload(project, numbered(2)))
    bea, path = member("bea"), f"sentences/{first}/status/"
    assert bea.post(path, {"version": 1, "status": "skipped"})["status"] == "skipped"
    handed = [each.browser.get(f"/projects/{project}/correct/").url for each in (bea, ada)]
    assert handed == [f"/sentences/{second}/", f"/sentences/{first}/"]
    assert bea.post(path, {"version": 1, "status": "restored"})["status"] == "new"


def test_the_chosen_share_is_annotated_twice(ada, project):
    ada.change_project(project, double_share=25)
    ada.upload(project, numbered(400))
    assert 55 < Project.objects.get().sentences.filter(annotators=2).count() < 145


class TestDoubleAnnotation:
    HERS = edited(GOLD, 1, lemma="SECRET", deprel="obj")
    HIS = edited(GOLD, 2, deprel="flat")

    @pytest.fixture(autouse=True)
    def people(self, ada, member, project, sentence):
        ada.change_project(project, double_share=100)
        self.bea, self.cem = member("bea"), member("cem")
        self.path = f"sentences/{sentence}/adjudication/"
        assert self.bea.save(self.bea.open(sentence), self.HERS).json["status"] == "approved"

    def test_no_route_shows_a_tree_before_the_others_finish(self, ada, project, corpus, sentence):
        self.bea.post(f"sentences/{sentence}/threads/", {"text": "SECRET @cem", "is_flag": True})
        routes = [
            *(
                f"/api/v1/sentences/{sentence}/{part}"
                for part in ("", "history/", "threads/", "adjudication/")
            ),
            *(
                f"/api/v1/corpora/{corpus}/{part}"
                for part in ("sentences/", "export/?proposals=true", "export/?status=approved")
            ),
            *(f"/projects/{project}/{part}" for part in ("team/", "search/?q=Article")),
        ]
        for person in (self.cem, ada):
            assert [
                route for route in routes if b"SECRET" in person.browser.get(route).getvalue()
            ] == []
        assert self.bea.open(sentence)["conllu"] == self.HERS

    def test_it_trains_only_once_adjudicated(self, ada, project, sentence):
        self.cem.save(self.cem.open(sentence), self.HIS)
        assert trains_on(project) == "" and "To adjudicate" in waits_for(ada, project)
        given = ada.get(self.path)
        points = [(point["word"], point["aspect"]) for point in given["disagreements"]]
        assert points == [("1", "arc"), ("1", "lemma"), ("2", "arc")]
        ids = [each["id"] for each in given["annotations"]]
        settled = ada.post(self.path, {"version": 1, "annotations": ids, "picks": [1, 0, 0]})
        assert settled["status"] == "reviewed"
        assert trains_on(project) == settled["conllu"] == edited(GOLD, 1, lemma="SECRET")
        assert self.bea.save({"id": sentence, "version": 2}, self.HERS).status == 409

    def test_nobody_changes_their_tree_after_they_could_see_the_others(self, ada, sentence):
        self.cem.save(self.cem.open(sentence), self.HIS)
        for person in (self.bea, ada):
            assert "waits for a reviewer" in person.save(person.open(sentence)).json["detail"]

    def test_it_is_handed_to_as_many_people_as_it_needs(self, ada, project):
        def is_handed_to(person):
            return person.browser.get(f"/projects/{project}/correct/").status_code == 302

        assert [is_handed_to(person) for person in (self.bea, self.cem, ada)] == [
            False,
            True,
            False,
        ]

    def test_people_can_start_from_the_bare_words(self, ada, project, sentence):
        ada.change_project(project, proposal_use="hidden")
        assert self.cem.open(sentence)["conllu"] == conllu(*numbered(1, annotated=False))
        assert self.cem.all(f"sentences/{sentence}/history/") == []

    def test_a_reviewer_hears_of_a_flag_at_once_and_can_exclude(self, ada, project, sentence):
        self.bea.post(f"sentences/{sentence}/threads/", {"text": "Junk", "is_flag": True})
        assert "Flags in double annotation" in waits_for(ada, project)
        path, body = f"sentences/{sentence}/status/", {"version": 1, "status": "excluded"}
        assert self.cem.send("POST", path, body).status == 400
        assert ada.post(path, body)["status"] == "excluded"

    def test_a_flag_leads_to_the_adjudication_which_shows_it(self, ada, project, sentence):
        self.bea.post(f"sentences/{sentence}/threads/", {"text": "Junk", "is_flag": True})
        self.cem.save(self.cem.open(sentence), self.HIS)
        assert "?panel=comments" not in waits_for(ada, project)
        assert "Junk" in ada.browser.get(f"/sentences/{sentence}/adjudicate/").text
        assert ada.open(sentence)["awaits_adjudication"]
