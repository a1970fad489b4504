"""What the server gives the editor: annotated columns, known analyses and sound."""

from urllib.parse import urlencode

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.corpora.models import Recording
from annotator.nlp.treebank.reading import read_sentence
from tests.samples import conllu, edited, tree

BARE = conllu(tree("Fees apply", "# sent_id = a"))
UPLOADED = edited(BARE, 1, xpos="MINE")
PROPOSED = edited(
    edited(BARE, 1, lemma="fee", upos="NOUN", xpos="NNS", head="2", deprel="nsubj"),
    2,
    **{"lemma": "apply", "upos": "VERB", "xpos": "VBP", "head": "0", "deprel": "root"},
)


def with_proposal(ada, project):
    """A sentence whose upload models may replace, with a stored proposal."""
    taught = [edited(PROPOSED, 1, form=f"Fee{number}") for number in range(30)]
    ada.upload(project, "".join(taught).replace("# sent_id = a\n", ""), "train")
    corpus = ada.upload(project, UPLOADED, reparse=True)
    ada.work()
    return corpus, ada.sentence_ids(corpus)[0]


def xpos(text):
    return [word.xpos for word in read_sentence(text).words]


def test_a_column_that_is_not_annotated_is_never_filled_from_a_proposal(ada, project):
    corpus, sentence = with_proposal(ada, project)
    everything = ada.open(sentence)
    assert set(xpos(everything["conllu"])) <= {"NNS", "VBP"}

    def hits():
        queries = (f"pattern {{ X [xpos={tags}] }}" for tags in ("MINE", "NNS|VBP"))
        asked = (urlencode({"q": query, "corpus": corpus}) for query in queries)
        return [len(ada.get(f"projects/{project}/search/?{each}")["results"]) for each in asked]

    assert hits() == [0, 2]

    ada.change_project(project, annotated_columns=["upos", "lemma"])
    state = ada.open(sentence)
    export = ada.send("GET", f"corpora/{corpus}/export/?proposals=true").text
    for text in (state["conllu"], state["proposal"]["conllu"], export):
        assert xpos(text) == ["MINE", "_"]
    assert state["proposed_tags"] == [["upos", "lemma"], ["upos", "lemma"]]
    assert hits() == [1, 0]

    ada.change_project(project, annotated_columns=everything["annotated_columns"])
    assert ada.open(sentence) == everything

    ada.change_project(project, annotated_columns=["upos", "lemma"])
    assert xpos(ada.save(state, started_from_model=state["proposal"]["model"]).json["conllu"]) == [
        "MINE",
        "_",
    ]
    assert xpos(ada.all(f"sentences/{sentence}/history/")[0]["proposal"]) == ["MINE", "_"]


def test_settings_that_are_no_columns_keys_or_hosts_are_refused(ada, project):
    for setting in (
        {"annotated_columns": ["head"]},
        {"annotated_columns": "upos"},
        {"misc_rows": "Gloss=x"},
        {"sound_hosts": "*"},
        {"sound_hosts": "example.org;script-src"},
    ):
        assert ada.send("PATCH", f"projects/{project}/", setting).status == 400, setting


def test_precedents_come_from_training_data_and_tags_also_from_the_upload(ada, project):
    ada.upload(project, PROPOSED, "train")
    held_out = edited(PROPOSED, 1, upos="PROPN")
    ada.upload(project, edited(held_out, 2, form="matter"), "test")
    [sentence] = ada.sentence_ids(ada.upload(project, edited(UPLOADED, 2, form="rise")))
    known = ada.post(
        f"sentences/{sentence}/analyses/", {"forms": ["FEES", "rise"], "with_tag_sets": True}
    )
    fee = {"lemma": "fee", "upos": "NOUN", "xpos": "NNS", "feats": "_", "count": 1}
    assert known["precedents"] == [[fee], []]
    assert {each["xpos"]: each["count"] for each in known["tag_sets"]} == {
        "NNS": 1,
        "VBP": 1,
        "MINE": 0,
    }


def test_sound_plays_only_from_an_allowed_host_or_an_uploaded_recording(
    ada, project, django_capture_on_commit_callbacks
):
    url = "http://127.0.0.1:8123/field/Talk%201.WAV"
    [sentence] = ada.sentence_ids(ada.upload(project, [tree("Hello", f"# sound_url = {url}")]))

    def policy():
        return ada.browser.get(f"/sentences/{sentence}/").headers["Content-Security-Policy"]

    def upload(name):
        file = SimpleUploadedFile(name, b"0123456789")
        return ada.browser.post(f"/projects/{project}/recordings/", {"files": file}, follow=True)

    refused = ada.open(sentence)["sound"]
    assert refused["url"] is None
    assert "upload Talk 1.WAV or allow http://127.0.0.1:8123" in refused["refusal"]
    assert policy().endswith("media-src 'self'")

    ada.change_project(project, sound_hosts="http://127.0.0.1:8123/")
    assert ada.open(sentence)["sound"]["url"] == url
    assert policy().endswith("media-src 'self' http://127.0.0.1:8123")

    assert "page.html is not an audio file" in upload("page.html").text
    upload("talk 1.wav")
    replaced = Recording.objects.get().file.name
    with django_capture_on_commit_callbacks(execute=True):
        upload("talk 1.wav")
    assert not default_storage.exists(replaced)
    part = ada.browser.get(ada.open(sentence)["sound"]["url"], headers={"Range": "bytes=2-4"})
    assert (part.status_code, part["Content-Type"], part.getvalue()) == (206, "audio/wav", b"234")
