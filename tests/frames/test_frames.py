import pytest

from annotator.nlp.frames.layer import with_frames
from tests.frames.norms import CONLL2009, FRAMENET, SALSA, deontic, framed_norms, norm
from tests.samples import conllu

TABS = ["norms", "waiting", "inventory", "inventory&edit=Obligation", "scores", "files"]


def inventory(ada, project):
    return {each["name"]: each for each in ada.all(f"projects/{project}/frame-types/")}


def suggested(ada, project, sentence):
    answer = ada.post(f"projects/{project}/frame-suggestions/", {"conllu": conllu(sentence)})
    return [each["frame"] for each in answer["results"]]


def test_an_upload_in_the_2009_style_joins_its_copies_and_is_exported_unchanged(ada, project):
    corpus = ada.upload(project, CONLL2009, "train", file_name="a.conll2009")
    first, _ = ada.sentence_ids(corpus)
    frames = ada.all(f"sentences/{first}/frames/")
    assert [frame["extents"] for frame in frames] == [{"Duty": [2, 3]}, {"Action": [3]}]
    assert set(inventory(ada, project)) == {"Being_obligated", "Grant_permission"}
    assert ada.send("GET", f"corpora/{corpus}/frames/export/?format=conll2009").text == CONLL2009
    assert ada.export(corpus) == CONLL2009


def test_a_salsa_upload_brings_its_definitions_and_fills_the_table(ada, project):
    corpus = ada.upload(project, SALSA, file_name="german.xml")
    elements = inventory(ada, project)["Being_obligated"]["elements"]
    cores = [(each["name"], each["core"]) for each in elements]
    assert cores == [("Responsible_party", True), ("Place", False), ("Duty", False)]
    (row,) = ada.get(f"projects/{project}/norms/export/?format=json&modality=must")
    assert (row["sentence"], row["who"], row["what"]) == ("s7", "Die Bürger", "zahlen")
    assert ada.all(f"projects/{project}/norms/?modality=may") == []
    assert '<flag name="Metaphor" />' in ada.export(corpus)


def test_an_imported_frame_suggests_by_its_lemmas_and_moves_to_another_project(ada, project):
    ada.call("POST", f"projects/{project}/frame-types/file/", form={"file": ("a.xml", FRAMENET)})
    assert [each["name"] for each in suggested(ada, project, norm("banks", "must"))] == [
        "Being_obligated"
    ]
    file, other = ada.send("GET", f"projects/{project}/frame-types/file/").text, ada.new_project()
    ada.call(
        "POST", f"projects/{other}/frame-types/file/", form={"file": ("a.json", file.encode())}
    )
    assert ada.send("GET", f"projects/{other}/frame-types/file/").text == file


@pytest.mark.parametrize("change", [{"name": "Duty"}, {"lemmas": "shall: perhaps"}])
def test_a_frame_can_be_edited_but_not_renamed_or_given_an_unknown_modality(ada, project, change):
    ada.post(f"projects/{project}/frame-types/starter/")
    frame = inventory(ada, project)["Obligation"]
    path = f"frame-types/{frame['id']}/"
    assert ada.send("PUT", path, frame | change).status == 400
    saved = ada.call("PUT", path, frame | {"lemmas": "Shall, ought: may"})
    assert saved["lemmas"] == {"shall": "", "ought": "may"}


def test_suggestions_learn_from_approved_frames_and_not_from_drafts(ada, project):
    ada.post(f"projects/{project}/frame-types/starter/")
    sentence = norm("tenants", "shall")
    (pk,) = ada.sentence_ids(ada.upload(project, [sentence]))
    framed = conllu(with_frames(sentence, [deontic("Obligation")]))
    for approve, expected in [(False, []), (True, ["Obligation"])]:
        ada.save(ada.open(pk), framed, approve=approve)
        ada.work()
        assert [
            each["name"] for each in suggested(ada, project, norm("banks", "shall"))
        ] == expected


def test_two_peoples_frames_stay_hidden_until_a_reviewer_has_chosen(ada, project, member):
    ada.change_project(project, double_share=100)
    bo, cy, sentence = member("bo"), member("cy"), norm("tenants", "shall")
    (pk,) = ada.sentence_ids(ada.upload(project, [sentence]))
    for person, name in ((bo, "Obligation"), (cy, "Permission")):
        assert person.all(f"sentences/{pk}/frames/") == []
        person.save(person.open(pk), conllu(with_frames(sentence, [deontic(name)])))
        assert ada.all(f"projects/{project}/norms/") == []
    (agreement,) = ada.get(f"projects/{project}/frame-scores/")["tables"]
    assert agreement["rows"][0]["values"][:2] == [1, 0]

    both = ada.get(f"sentences/{pk}/adjudication/")
    assert [point["form"] for point in both["disagreements"]] == ["shall"]
    annotations = [each["id"] for each in both["annotations"]]
    choice = {"version": both["version"], "annotations": annotations, "picks": [1], "approve": True}
    ada.post(f"sentences/{pk}/adjudication/", choice)
    (row,) = ada.all(f"projects/{project}/norms/")
    assert row["norm"]["frame"] == "Permission"


def test_the_pages_open_empty_and_then_show_norms_scores_and_what_waits(ada, project):
    def pages():
        found = {tab: ada.browser.get(f"/projects/{project}/frames/?tab={tab}") for tab in TABS}
        assert {page.status_code for page in found.values()} == {200}
        return {tab: page.text for tab, page in found.items()}

    assert "No sentence has a frame yet" in pages()["norms"]
    ada.post(f"projects/{project}/frame-types/starter/")
    ada.upload(project, [*framed_norms(), norm("judges", "may")], "train")
    ada.work()
    shown = pages()
    assert "must not" in shown["norms"]
    assert "The judges may" in shown["waiting"]
    assert "Baseline F1" in shown["scores"]
