"""An audit from its draw to its estimate."""

import pytest

from annotator.audits.models import Audit
from annotator.audits.queries.samples import rest_of_sample
from annotator.corpora.models import Sentence
from tests.audits.workbooks import as_csv, rows_of, type_in
from tests.batches.previews import apply, counts, preview, take
from tests.in_process import make_double
from tests.samples import edited, numbered, tree

TREES = [tree(f"Dog{n}/NOUN/2/obj barks{n}/VERB/0/root") for n in range(10)]


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, TREES)


def draw(ada, corpus, take=2, every=5):
    audit = ada.post(f"corpora/{corpus}/audits/", {"take": take, "every": every, "seed": 1})["id"]
    return audit, ada.all(f"audits/{audit}/sentences/")


def estimate(ada, audit):
    report = ada.get(f"audits/{audit}/report/")
    return {row["label"]: row for row in report["tables"][0]["rows"]}, report["warning"]


def sheet(ada, audit):
    return rows_of(ada.browser.get(f"/api/v1/audits/{audit}/workbook/").getvalue())


def mend(ada, row, **cells):
    state = ada.open(row["id"])
    assert ada.save(state, edited(state["conllu"], 1, **cells)).status == 200


def test_corrections_in_the_editor_give_the_estimate_and_its_errors(ada, corpus):
    audit, sample = draw(ada, corpus)
    assert "appears once" in ada.send("GET", f"audits/{audit}/report/").text
    mend(ada, sample[0], deprel="nsubj")
    assert "Only 1 of 4" in estimate(ada, audit)[1]
    for row in sample[1:]:
        mend(ada, row, form="Respelled")
    rows, _ = estimate(ada, audit)
    assert (rows["LAS"]["values"], rows["UAS"]["values"]) == ([87.5, 1, 8], [100, 0, 8])
    low, high = rows["LAS"]["intervals"][0]
    assert low < 87.5 < high
    behind = f"audits/{audit}/report/sentences/?table=estimate&row=LAS&column=Errors"
    assert [(each["sentence"], each["words"]) for each in ada.all(behind)] == [
        (sample[0]["id"], [1])
    ]
    assert "LAS,87.5" in ada.send("GET", f"audits/{audit}/report/csv/?table=estimate").text


def test_a_sentence_corrected_before_the_draw_counts_with_the_machines_tree(ada, corpus):
    mend(ada, ada.sentences(corpus)[0], deprel="nsubj")
    audit, _ = draw(ada, corpus, 1, 1)
    assert estimate(ada, audit)[0]["LAS"]["values"] == [50, 1, 2]
    assert sheet(ada, audit)[1][-3:-1] == ["obj", "nsubj"]


def test_a_workbook_is_previewed_and_never_overwrites_the_editor(ada, corpus):
    audit, sample = draw(ada, corpus)
    rows = sheet(ada, audit)
    first, second, third, _ = (row["text"].split()[0] for row in sample)
    type_in(rows, first, "DEPREL corrected", "nsubj")
    type_in(rows, second, "DEPREL corrected", "nsubj")
    type_in(rows, third, "Checked", "x")
    mend(ada, sample[1], deprel="obl")
    shown = preview(ada, f"audits/{audit}/workbook/", as_csv(rows, ";"), "sample.csv")
    assert counts(shown) == {"changed": 1, "conflict": 1, "confirmed": 1, "unmarked": 1}
    assert ada.get(f"audits/{audit}/")["checked"] == 1
    take(ada, shown, "unmarked")
    apply(ada, shown)
    assert ada.get(f"audits/{audit}/")["checked"] == 4
    relations = [ada.open(row["id"])["conllu"].split("\t")[7] for row in sample]
    assert relations == ["nsubj", "obl", "obj", "obj"]
    again = preview(ada, f"audits/{audit}/workbook/", as_csv(sheet(ada, audit)))
    assert (counts(again), again["unchanged"]) == ({}, 4)


def test_a_corpus_with_tags_alone_can_be_audited_in_the_workbook(ada, project):
    audit, _ = draw(ada, ada.upload(project, [tree("Dogs/VERB bark/VERB")]), 1, 1)
    rows = sheet(ada, audit)
    type_in(rows, "Dogs", "UPOS corrected", "NOUN")
    apply(ada, preview(ada, f"audits/{audit}/workbook/", as_csv(rows)))
    assert {name: row["values"][0] for name, row in estimate(ada, audit)[0].items()} == {"UPOS": 50}


def test_another_audits_workbook_is_refused(ada, project, corpus):
    audit, _ = draw(ada, corpus)
    other, _ = draw(ada, ada.upload(project, TREES))
    form = {"file": ("other.csv", as_csv(sheet(ada, other)))}
    job = ada.finished(ada.call("POST", f"audits/{audit}/workbook/", form=form)["job"])
    assert "other.csv:2: this row's sentence is not in this audit" in job["error"]


def test_unparsed_text_cannot_be_audited(ada, project):
    corpus = ada.upload(project, [tree("No tags")])
    answer = ada.send("POST", f"corpora/{corpus}/audits/", {"take": 1, "every": 1})
    assert (answer.status, "no annotation to audit" in answer.text) == (400, True)


def test_the_workbook_hides_the_machines_tree_from_double_annotation(ada, corpus):
    audit, sample = draw(ada, corpus)
    make_double(Sentence.objects.filter(pk=sample[0]["id"]))
    assert len(sheet(ada, audit)) == 1 + 3 * 2


def test_the_editor_goes_on_within_the_sample_only_for_those_who_asked(ada, corpus):
    audit, sample = draw(ada, corpus, 1, 3)
    first = Sentence.objects.get(pk=sample[0]["id"])
    assert rest_of_sample(ada.user, first) is None
    assert ada.browser.post(f"/audits/{audit}/correct/").url == f"/sentences/{first.pk}/"
    assert ada.get(f"sentences/{first.pk}/next/")["id"] == sample[1]["id"]


def test_an_audit_of_training_data_goes_through_its_sample_and_says_where_it_is(ada, project):
    audit, (first, second) = draw(ada, ada.upload(project, TREES, "train"), 1, 5)
    assert ada.get(f"sentences/{first['id']}/audit/") is None
    ada.browser.post(f"/audits/{audit}/correct/")
    mend(ada, first)
    assert ada.get(f"sentences/{first['id']}/next/")["id"] == second["id"]
    place = {"audit": audit, "place": 2, "size": 2, "left": 0}
    assert ada.get(f"sentences/{second['id']}/audit/") == place


def test_a_drawn_sample_stays_whole_when_double_annotation_begins(ada, project, corpus):
    audit, sample = draw(ada, corpus)
    ada.change_project(project, double_share=100)
    assert ada.all(f"audits/{audit}/sentences/") == sample
    assert Sentence.objects.double().count() == len(TREES) - len(sample)


def test_a_sentence_that_is_sent_back_counts_as_unchecked(ada, corpus):
    audit, sample = draw(ada, corpus)
    mend(ada, sample[0], deprel="nsubj")
    mend(ada, sample[1])
    ada.post(f"sentences/{sample[0]['id']}/review/", {"version": 2, "accept": False})
    assert ada.get(f"audits/{audit}/")["checked"] == 1
    assert estimate(ada, audit)[0]["LAS"]["values"] == [100, 0, 2]


def test_the_form_and_the_api_draw_the_same_sample_by_default(ada, project):
    corpus = ada.upload(project, numbered(140))
    form = ada.browser.get(f"/projects/{project}/audits/").context["form"]
    defaults = {name: form[name].initial for name in ("take", "every", "seed")}
    assert defaults == {"take": 3, "every": 1000, "seed": 1}
    assert defaults.items() <= ada.post(f"corpora/{corpus}/audits/", {}).items()


def test_deleting_an_audit_keeps_its_corrections(ada, corpus):
    audit, sample = draw(ada, corpus)
    mend(ada, sample[0], deprel="nsubj")
    ada.call("DELETE", f"audits/{audit}/")
    assert not Audit.objects.exists()
    assert "nsubj" in ada.export(corpus)


def test_a_workbooks_unknown_labels_are_questioned_and_its_import_can_be_reverted(ada, corpus):
    audit, sample = draw(ada, corpus)
    rows = sheet(ada, audit)
    first, second, third, _ = (row["text"].split()[0] for row in sample)
    type_in(rows, first, "UPOS corrected", "noun")
    type_in(rows, second, "DEPREL corrected", "amdo")
    type_in(rows, third, "DEPREL corrected", "nsubj")
    shown = preview(ada, f"audits/{audit}/workbook/", as_csv(rows))
    assert counts(shown) == {"questioned": 2, "changed": 1, "unmarked": 1}
    noun, amod = ada.all(f"previews/{shown['id']}/changes/?kind=questioned")
    assert ("mean “NOUN”" in noun["reason"], "mean “amod”" in amod["reason"]) == (True, True)
    apply(ada, shown)
    assert [ada.open(row["id"])["status"] for row in sample] == ["new", "new", "approved", "new"]
    assert f'href="/audits/{audit}/"' in ada.browser.get(f"/batches/{shown['id']}/").text
    assert f'href="/batches/{shown["id"]}/"' in ada.browser.get(f"/audits/{audit}/").text

    ada.post(f"batches/{shown['id']}/revert/")
    assert ada.get(f"audits/{audit}/")["checked"] == 0
    assert ("nsubj" in ada.export(corpus), ada.export(corpus, "status=approved")) == (False, "")
