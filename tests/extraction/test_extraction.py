import csv
import io

import pytest

from tests.extraction.rulings import rulings, tagged

STEPS = ["mark", "query", "rank", "explore", "rules", "table"]
VIEWS = ["explore&view=collocations", "explore&view=sequences", "explore&by=association"]


@pytest.fixture
def ids(ada, project):
    return ada.sentence_ids(ada.upload(project, rulings()))


@pytest.fixture
def topic(ada, project, ids):
    return "topics/{id}/".format(**ada.post(f"projects/{project}/topics/", {"name": "Offence"}))


def mark_all(ada, topic, ids):
    for place, sentence in enumerate(ids):
        ada.post(f"{topic}marks/", {"sentence": sentence, "relevant": place % 3 == 1})


def judge(ada, topic, row, status):
    body = {"rule": row["rule"], "sentence": row["source"]["id"], "key": row["key"]}
    return ada.send("POST", f"{topic}facts/", body | {"status": status})


def test_marks_give_a_ranking_cut_at_the_number_of_documents(ada, topic, ids):
    mark_all(ada, topic, ids)
    ranking = ada.get(f"{topic}ranking/")
    assert ranking["cut"] == 4
    assert {row["source"]["id"] for row in ranking["results"] if row["retrieved"]} == set(ids[1::3])
    assert [each["method"] for each in ranking["quality"]] == ["query", "classifier"]


def test_a_persons_choice_of_terms_outlasts_new_marks(ada, topic, ids):
    ada.post(f"{topic}terms/", {"term": "Maggiori", "in_query": False})
    ada.post(f"{topic}terms/", {"term": "Peculato", "in_query": True})
    mark_all(ada, topic, ids)
    in_query = {term["term"]: term["in_query"] for term in ada.all(f"{topic}terms/")}
    assert (in_query["maggiori"], in_query["peculato"], in_query["erogati"]) == (False, True, True)


def test_a_co_occurrence_opens_its_lines_and_drafts_a_rule_that_finds_them(ada, topic, ids):
    mark_all(ada, topic, ids)
    assert {"first": "maggiori", "second": "erogati", "count": 3}.items() <= next(
        pair for pair in ada.get(f"{topic}cooccurrences/")["pairs"] if pair["second"] == "erogati"
    ).items()
    collocates = ada.get(f"{topic}collocations/?pivot=maggiori")["results"]
    assert next(each["counts"] for each in collocates if each["term"] == "erogati")[8] == 3
    concordance = ada.get(f"{topic}concordance/?term=maggiori&term=erogati&position=2")
    assert (concordance["count"], concordance["rule"]) == (3, '"maggiori LAG1 erogati"')
    assert ada.post(f"{topic}rules/preview/", {"text": concordance["rule"]})["count"] == 3
    sequence = ada.get(f"{topic}sequences/")["results"][0]
    terms = "&".join(f"term={term}" for term in sequence["terms"])
    assert ada.get(f"{topic}concordance/?sequence=true&{terms}")["count"] == sequence["count"]


def test_rules_run_on_later_uploads_but_not_on_corpora_left_out(ada, project, topic):
    ada.post(f"{topic}rules/", {"text": '"danno erariale"', "category": "harm"})
    later = ada.upload(project, [tagged("Un danno erariale .")], file_name="later.conllu")
    documents = [row["source"]["document"] for row in ada.all(f"{topic}facts/")]
    assert documents == ["ruling-3", "later.conllu"]
    ada.call("PATCH", topic, {"left_out": [later]})
    assert len(ada.all(f"{topic}facts/")) == 1


def test_an_export_leaves_out_rejected_rows(ada, topic):
    ada.post(f"{topic}rules/", {"text": '"maggiori CATGR(N)"', "category": "undue sums"})
    first, second, *_ = ada.all(f"{topic}facts/")
    judge(ada, topic, first, "accepted")
    judge(ada, topic, second, "rejected")
    rows = csv.DictReader(io.StringIO(ada.send("GET", f"{topic}facts/export/").text[1:]))
    assert [(row["document"], row["text"], row["status"]) for row in rows] == [
        ("ruling-1", "maggiori compensi", "accepted"),
        ("ruling-3", "Maggiori compensi", "open"),
        ("ruling-4", "maggiori interessi", "open"),
    ]
    (rejected,) = ada.get(f"{topic}facts/export/?format=json&status=rejected")
    assert (rejected["sentence"], rejected["category"]) == ("r2-2", "undue sums")


def test_an_accepted_row_outlives_edits_to_its_sentence(ada, topic, ids):
    ada.post(f"{topic}rules/", {"text": '"danno erariale"'})
    (row,) = ada.all(f"{topic}facts/")
    judge(ada, topic, row, "accepted")
    for word, still_matches in [(1, True), (6, False)]:
        ada.edit(ids[7], word, form="altro", approve=False)
        (kept,) = ada.all(f"{topic}facts/")
        assert (kept["text"], kept["status"]) == ("danno erariale", "accepted")
        assert kept["matches"] == still_matches
    assert judge(ada, topic, row | {"key": "0-1"}, "rejected").status == 400


def test_a_word_class_can_be_changed_but_not_deleted_under_its_rule(ada, project, topic):
    refused = ada.send("POST", f"{topic}rules/", {"text": '"CATSEM(paid)"'})
    assert (refused.status, refused.json["offset"]) == (400, 8)
    classes = f"projects/{project}/word-classes/"
    ada.post(classes, {"name": "paid", "words": "corrisposti"})
    ada.post(f"{topic}rules/", {"text": '"CATSEM(paid)"', "category": "sums"})
    paid = ada.post(classes, {"name": "paid", "words": "corrisposti,erogati"})
    assert len(ada.all(f"{topic}facts/")) == 4
    assert ada.send("DELETE", f"word-classes/{paid['id']}/").status == 400
    assert ada.send("GET", f"{topic}rules/export/").text == (
        'CATSEM(paid) = corrisposti, erogati\nsums: "CATSEM(paid)"\n'
    )


def test_a_sentence_of_another_project_cannot_be_marked(ada, topic):
    foreign = ada.sentence_ids(ada.upload(ada.new_project(), rulings()))[0]
    assert ada.send("POST", f"{topic}marks/", {"sentence": foreign, "relevant": True}).status == 400


def test_every_step_opens_before_there_is_any_text_and_after(ada, project):
    topic = "topics/{id}/".format(**ada.post(f"projects/{project}/topics/", {"name": "<b>"}))

    def pages():
        return {step: ada.browser.get(f"/{topic}?step={step}") for step in [*STEPS, *VIEWS]}

    assert "Nothing to go by yet" in pages()["rank"].text
    mark_all(ada, topic, ada.sentence_ids(ada.upload(project, rulings())))
    ada.post(f"{topic}rules/", {"text": "pattern { X [upos=PROPN] }"})
    for step, page in pages().items():
        assert (page.status_code, "<bdi>&lt;b&gt;" in page.text) == (200, True), step
        assert step == "rules" or "erogati" in page.text, step


def test_a_rule_with_a_comment_finds_what_its_preview_found(ada, topic):
    rest = 'without { X [form="%"|/%/] } with { X [upos=NOUN] } capture X % and only it'
    commented = f"pattern {{ X [] }} % any word\n{rest}"
    previewed = ada.post(f"{topic}rules/preview/", {"text": commented})["count"]
    ada.post(f"{topic}rules/", {"text": commented})
    nouns = ada.post(f"{topic}rules/preview/", {"text": "pattern { X [upos=NOUN] }"})["count"]
    assert len(ada.all(f"{topic}facts/")) == previewed == nouns > 0


def test_a_new_word_class_never_replaces_one_with_its_name(ada, project):
    classes = f"projects/{project}/word-classes/"
    ada.post(classes, {"name": "paid", "words": "erogati"})
    for new in ({"name": "Paid"}, {"name": "paid", "replace": False}):
        assert ada.send("POST", classes, {"words": "versati", **new}).status == 400
    assert [each["words"] for each in ada.all(classes)] == ["erogati"]
    assert ada.post(classes, {"name": "paid", "words": "dati"})["words"] == "dati"
