"""Building, downloading and comparing releases."""

import hashlib
import io
import zipfile

import pytest

from annotator.corpora.models import Corpus
from annotator.demo.trees import demo_trees
from annotator.learning.models import ParserModel
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.treebank.reading import read_text
from tests.samples import edited, numbered, tree

FOLDER = "UD_English-Trial/"


def barks(name, *comments):
    return tree(f"{name}/NOUN/2/nsubj bark/VERB/0/root", *comments)


def release(ada, project, name="1.0", **fields):
    started = ada.post(f"projects/{project}/releases/", {"name": name, **fields})
    return ada.result(started)["release"]


def download(ada, made):
    return ada.browser.get(f"/api/v1/releases/{made}/download/").getvalue()


def files(ada, made):
    archive = zipfile.ZipFile(io.BytesIO(download(ada, made)))
    return {name.removeprefix(FOLDER): archive.read(name) for name in archive.namelist()}


def sentences(found, split):
    return read_text(found[f"en_trial-ud-{split}.conllu"].decode())


def test_a_release_has_approved_trees_only_and_no_text_in_two_splits(ada, project):
    ada.upload(project, [barks("Dogs"), barks("Seals"), barks("Foxes")], "train")
    ada.upload(project, [barks("Foxes"), barks("Wolves")], "dev")
    ada.upload(project, [barks("SEALS"), barks("Wolves")], "test")
    approved, draft, _ = ada.sentences(ada.upload(project, map(barks, ["Pups", "Curs", "Pugs"])))
    state = ada.save(ada.open(approved["id"])).json
    ada.save(state, edited(state["conllu"], 1, deprel="obj"), approve=False)
    ada.save(ada.open(draft["id"]), approve=False)
    made = release(ada, project, licence="CC BY 4.0")
    found = files(ada, made)
    first_words = {
        split: [each.words[0].form for each in sentences(found, split)]
        for split in ("train", "dev", "test")
    }
    assert first_words == {"train": ["Dogs", "Pups"], "dev": ["Foxes"], "test": ["SEALS", "Wolves"]}
    assert sentences(found, "train")[1].words[0].deprel == "nsubj"
    stored = ada.get(f"releases/{made}/")
    assert (stored["left_out"], stored["errors"], stored["statistics"]["test"]["words"]) == (
        3,
        0,
        4,
    )
    assert b"- ada (1 sentence)" in found["README.md"]
    assert found["LICENSE.txt"] == b"CC BY 4.0\n"


def test_a_project_that_requires_review_releases_nothing_unreviewed(ada, project):
    ada.change_project(project, require_review=True)
    [row] = ada.sentences(ada.upload(project, [barks("Dogs")]))
    ada.save(ada.open(row["id"]))
    answer = ada.send("POST", f"projects/{project}/releases/", {"name": "1.0"})
    assert (answer.status, "reviewed" in answer.text) == (400, True)


def test_ids_are_made_unique_and_the_validators_lines_are_the_files(ada, project):
    flawed = tree("Dogs/NOUN/2/nsubj bark/BAD/0/root", "# sent_id = 1")
    ada.upload(project, [barks("Seals", "# sent_id = 1")], "train")
    ada.upload(project, [flawed], "train")
    found = files(ada, release(ada, project))
    assert len({each.comment("sent_id") for each in sentences(found, "train")}) == 2
    assert b"en_trial-ud-train.conllu:9: error" in found["not-to-release/validation.txt"]


def test_a_document_is_opened_in_each_file_that_has_part_of_it(ada, project):
    corpus = ada.upload(project, [barks("Dogs", "# newdoc id = law"), barks("Seals")], "train")
    ada.post(f"sentences/{ada.sentence_ids(corpus)[1]}/move/", {"split": "test"})
    assert sentences(files(ada, release(ada, project)), "test")[0].comment("newdoc id") == "law"


def test_only_the_chosen_corpora_go_in_with_their_credit(ada, project):
    public = ada.upload(project, [barks("Dogs")], "train")
    ada.upload(project, [barks("Seals")], "train")
    Corpus.objects.filter(pk=public).update(credit="Toy, by A. Person.")
    found = files(ada, release(ada, project, corpora=[public]))
    assert [each.text for each in sentences(found, "train")] == ["Dogs bark"]
    assert b"Toy, by A. Person." in found["README.md"]


def test_a_release_keeps_its_bytes_and_its_model_when_the_project_moves_on(ada, project, tmp_path):
    corpus = ada.upload(project, demo_trees("everyday-train")[:20], "train")
    ada.work()
    made = release(ada, project)
    before = download(ada, made)
    for model in ParserModel.objects.all():
        model.file.delete()
    Corpus.objects.filter(pk=corpus).delete()
    assert download(ada, made) == before
    assert hashlib.sha256(before).hexdigest() == ada.get(f"releases/{made}/")["sha256"]
    (tmp_path / "model.zip").write_bytes(files(ada, made)["not-to-release/model.zip"])
    [proposal] = Parser.load(tmp_path / "model.zip").parse([tree("Dogs bark")])
    assert "0" in [word.head for word in proposal.sentence.words]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "1.0"}, "never changes"),
        ({"name": "../up"}, "may hold letters"),
        ({"name": "2", "treebank": "a/b"}, "only the letters"),
        ({"name": "2", "metadata": {"genres": ["prose"]}}, "Choose one of"),
        ({"name": "2", "metadata": {"summary": "Short."}}, "40 to 490"),
        ({"name": "2", "corpora": [999]}, "no corpus 999"),
    ],
)
def test_a_bad_order_is_refused_at_once(ada, project, fields, cause):
    ada.upload(project, [barks("Dogs")], "train")
    release(ada, project)
    answer = ada.send("POST", f"projects/{project}/releases/", fields)
    assert (answer.status, cause in answer.text) == (400, True)


def test_two_releases_are_compared_sentence_by_sentence(ada, project):
    corpus = ada.upload(project, map(barks, ["Dogs", "Seals", "Foxes", "Pugs"]), "train")
    changed, moved, removed, _ = ada.sentence_ids(corpus)
    older = release(ada, project)
    ada.edit(changed, 1, upos="PROPN")
    ada.post(f"sentences/{moved}/move/", {"split": "test"})
    ada.post(f"sentences/{removed}/status/", {"version": 1, "status": "excluded"})
    [added] = ada.sentence_ids(ada.upload(project, [barks("Wolves")], "train"))
    newer = release(ada, project, "1.1")
    fates = {f["kind"]: f["sentence"] for f in ada.all(f"releases/{older}/compare/{newer}/")}
    assert fates == {"changed": changed, "moved": moved, "removed": removed, "added": added}
    assert "PROPN" in ada.browser.get(f"/releases/{older}/compare/{newer}/").text
    elsewhere = ada.new_project()
    ada.upload(elsewhere, [barks("Dogs")], "train")
    assert ada.send("GET", f"releases/{older}/compare/{release(ada, elsewhere)}/").status == 404


def test_the_form_gives_a_folder_that_meets_uds_requirements(ada):
    project = ada.new_project(language="grc")
    corpus = ada.upload(project, numbered(34), "test")
    bare = ada.get(f"releases/{release(ada, project, '0.9')}/")
    assert [reason.split()[0] for reason in bare["unmet"]] == ["Name", "Choose", "Give"]
    fields = {"name": "1.0", "treebank": "Trial", "corpora": corpus, "licence": "CC BY 4.0"}
    metadata = {"genres": ["legal", "news"], "contact": "a@example.org", "upos": "manual native"}
    assert ada.browser.post(f"/projects/{project}/releases/", fields | metadata).status_code == 302
    ada.work()
    made = release(ada, project, "1.1", licence="CC BY 4.0", metadata={"since": "2.14"})
    assert ada.get(f"releases/{made}/")["unmet"] == []
    found = {name.partition("/")[2]: content for name, content in files(ada, made).items()}
    assert all(name.startswith("UD_Ancient_Greek-Trial/") for name in files(ada, made))
    assert {name.partition("/")[0] for name in found} == {
        "CONTRIBUTING.md",
        "LICENSE.txt",
        "README.md",
        "grc_trial-ud-test.conllu",
        "not-to-release",
    }
    assert set(found["README.md"].decode().splitlines()) >= {
        "# Changelog",
        "Data available since: UD v2.14",
        "Parallel: no",
        "Genre: legal news",
        "Lemmas: not available",
        "UPOS: manual native",
        "Contributors: ada",
        "Contact: a@example.org",
    }


def test_each_file_declares_the_coreference_that_it_has(ada, project):
    declared = barks("Dogs", "# newdoc id = a", "# global.Entity = eid-etype-head-other")
    corpus = ada.upload(project, [declared, barks("Seals")], "train")
    ada.post(f"sentences/{ada.sentence_ids(corpus)[1]}/move/", {"split": "test"})
    [moved] = sentences(files(ada, release(ada, project)), "test")
    assert moved.comment("global.Entity") == "eid-etype-head-other"
