import pytest

from annotator.corpora.actions.importing import CorpusWriter
from annotator.corpora.models import Corpus, Sentence, Token
from tests.awkward_files import AS_CLEAN, CLEAN, KEPT
from tests.samples import conllu, edited, numbered, tree

pytestmark = pytest.mark.production


@pytest.mark.parametrize("kind", AS_CLEAN)
def test_a_file_as_people_save_it_imports_as_the_clean_one(ada, project, kind):
    assert ada.export(ada.upload(project, AS_CLEAN[kind])) == CLEAN


@pytest.mark.parametrize("kind", KEPT)
def test_export_is_byte_for_byte_and_an_edit_changes_its_line_alone(ada, project, kind):
    corpus = ada.upload(project, KEPT[kind])
    assert ada.export(corpus) == KEPT[kind]
    state = ada.open(ada.sentence_ids(corpus)[0])
    assert ada.save(state, edited(state["conllu"], 1, deprel="amod")).status == 200
    expected = KEPT[kind].replace("\tdet", "\tamod", 1)
    if kind == "enhanced":  # the word had no place in the graph, and its new arc gives it one
        expected = expected.replace("amod\t_", "amod\t2:amod")
    assert ada.export(corpus) == expected


def test_a_sentence_can_be_saved_in_its_files_own_columns(ada, project):
    corpus = ada.upload(project, KEPT["plus"])
    changed = KEPT["plus"].replace("debtor", "creditor")
    assert ada.save(ada.sentences(corpus)[0], changed).status == 200
    assert ada.export(corpus) == changed


def test_an_edit_in_a_column_that_the_file_lacked_is_exported(ada, project):
    corpus = ada.upload(project, KEPT["plus"])
    ada.edit(ada.sentence_ids(corpus)[0], 1, lemma="the")
    header, _, first_word, *_ = ada.export(corpus).splitlines()
    assert (header[-10:], first_word) == ("MISC LEMMA", "1\tThe\tDET\t2\tdet\t*\t_\tthe")


def test_every_line_has_a_token_row(ada, project):
    ada.upload(project, CLEAN)
    rows = Token.objects.order_by("sentence", "line").values_list("conll_id", "form")
    assert list(rows)[4:7] == [("1", "Va"), ("2-3", "au"), ("2", "à")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("2-3", "3-2"), "upload.conllu:11: the range 3-2"),
        (CLEAN.encode("latin-1"), "is not UTF-8"),
        ("\n\n", "there are no sentences"),
    ],
)
def test_a_bad_file_imports_nothing_and_says_why(ada, project, content, message):
    job = ada.finished(ada.start_upload(project, content)["job"])
    assert job["state"] == "failed" and message in job["error"]
    assert not Corpus.objects.exists()


def test_a_failure_midway_leaves_no_part_of_the_corpus(ada, project, monkeypatch):
    write = CorpusWriter.write

    def fail_on_the_second_batch(writer, *batch):
        assert ada.all(f"projects/{project}/corpora/") == []
        if Sentence.objects.exists():
            raise OSError("No space left on device")
        write(writer, *batch)

    monkeypatch.setattr(CorpusWriter, "write", fail_on_the_second_batch)
    job = ada.finished(ada.start_upload(project, numbered(1700))["job"])
    assert "disk is full" in job["error"]
    assert not Sentence.objects.exists() and not Token.objects.exists()


def test_a_named_encoding_is_used(ada, project):
    assert ada.export(ada.upload(project, CLEAN.encode("latin-1"), encoding="latin-1")) == CLEAN


def test_bad_trees_in_training_data_wait_as_flagged_drafts(ada, project):
    trees = ["a/X/0/root", "a/X/0/root b/X/0/root", "a/X/2/dep b/X/1/dep", "a/X/7/dep", "a b"]
    rows = ada.sentences(ada.upload(project, conllu(*map(tree, trees)), "train"))
    assert [row["status"] for row in rows] == ["approved", *["draft"] * 4]
    assert [bool(row["flag"]) for row in rows] == [False, *[True] * 4]


def test_several_roots_are_legal_in_conllx(ada, project):
    assert ada.sentences(ada.upload(project, KEPT["conllx"], "train"))[0]["status"] == "approved"


@pytest.mark.parametrize("kind", ["repeated sent_id", "repeated feature"])
def test_a_repeat_is_flagged_and_kept(ada, project, kind):
    rows = ada.sentences(ada.upload(project, KEPT[kind], "train"))
    assert [row["status"] for row in rows] == ["approved", "approved"]
    assert rows[1]["flag"] and ada.open(rows[1]["id"])["problems"]


def test_raw_texts_become_the_documents_of_one_corpus(ada, project):
    ada.change_project(project, legal_sentence_ends=True)
    files = [("act.txt", b"See Art. 5, n. 2. It lists:\nfees;\nfines."), ("b.TXT", b"No more.")]
    started = ada.call("POST", f"projects/{project}/corpora/", form={"file": files})
    ada.result(started)
    texts = [row["text"] for row in ada.sentences(started["id"])]
    assert texts == ["See Art. 5, n. 2.", "It lists:", "fees;", "fines.", "No more."]
    assert ada.export(started["id"]).count("# newdoc id") == 2


def test_conll_saved_as_txt_is_still_conll(ada, project):
    assert ada.export(ada.upload(project, CLEAN, file_name="trees.txt")) == CLEAN


def test_the_list_filters_by_text_length_and_validation(ada, project):
    corpus = ada.upload(project, CLEAN + conllu(tree("Oops/VERB/0/subject")))
    ada.work()
    found = {
        query: [row["position"] for row in ada.sentences(corpus, query)]
        for query in (
            "text=PORT",
            "max_words=1",
            "validation=warnings&max_words=1",
            "order=shortest",
        )
    }
    assert list(found.values()) == [[2], [3], [3], [3, 1, 2]]


def test_an_upload_past_the_limit_is_refused(ada, project, settings):
    settings.MAX_UPLOAD_BYTES = 100
    answer = ada.send("POST", f"projects/{project}/corpora/", form={"file": ("a", CLEAN.encode())})
    assert answer.status == 413 and "Send it in parts" in answer.json["detail"]
