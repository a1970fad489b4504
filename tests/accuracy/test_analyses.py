import csv
import io
from urllib.parse import urlencode

import pytest

from annotator.accuracy.queries.catalogue import ANALYSES
from annotator.learning.models import Evaluation
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.scoring import score
from tests.domains import correct_statutes, news, statutes, two_domain_project
from tests.in_process import Member
from tests.samples import conllu, tree


@pytest.fixture
def corrected(ada):
    project, corpus = two_domain_project(ada)
    correct_statutes(ada, project, corpus)
    return project


def address(project, name, part="", **choices):
    return f"projects/{project}/analyses/{name}/{part}?{urlencode(choices, doseq=True)}"


def tables(api, project, name, **choices):
    """By key, then row label, then column."""
    return {
        table["key"]: {
            row["label"]: dict(zip(table["columns"], row["values"], strict=True))
            for row in table["rows"]
        }
        for table in api.get(address(project, name, **choices))["tables"]
    }


def samples(api, project, name, table, row, column, **choices):
    cell = {"table": table, "row": row, "column": column}
    return api.all(address(project, name, "sentences/", **cell, **choices))


def test_every_analysis_has_a_page_tables_csv_and_sentences(ada, corrected):
    ada.post(f"projects/{corrected}/experiments/", {"target": "law", "regimes": ["target"]})
    ada.work()
    for name in ANALYSES:
        page = f"/projects/{corrected}/analyses/{name}/"
        assert b'class="card sheet' in ada.browser.get(page).content
        found = ada.get(address(corrected, name))["tables"]
        for table in found:
            answer = ada.send("GET", address(corrected, name, "csv/", table=table["key"]))
            header, *rows = csv.reader(io.StringIO(answer.text.removeprefix("\ufeff")))
            assert [row[0] for row in rows] == [row["label"] for row in table["rows"]]
            assert set(table["columns"]) <= set(header)
        first = found[0]
        column = next(name for name in first["columns"] if name not in first["closed"])
        cell = {"table": first["key"], "row": first["rows"][0]["label"], "column": column}
        assert samples(ada, corrected, name, **cell)
        assert b"Open in the editor" in ada.browser.get(f"{page}sentences/", cell).content


def test_scores_match_the_evaluation_and_the_sentences_behind_them(ada, corrected):
    first = ada.evaluations(corrected, split="test", domain="law")[-1]
    choices = {"model": first["model"], "on": "test/law"}
    stored = tables(ada, corrected, "scores", **choices)
    assert stored["scores"]["LAS"]["Score"] == first["scores"]["LAS"] < 50
    assert set(stored["by-subdomain"]) == {"eu", "national"}

    behind = samples(ada, corrected, "scores", "scores", "LAS", "Score", **choices)
    gold = read_text("".join(sample["gold"] for sample in behind))
    parsed = read_text("".join(sample["parses"][0]["conllu"] for sample in behind))
    assert gold == statutes(24, 30)
    assert score(gold, parsed) == first["scores"]

    Evaluation.objects.update(breakdowns={})
    assert tables(ada, corrected, "scores", **choices) == stored
    tagging = tables(ada, corrected, "tagger", leave_out="ADP", **choices)["tagging"]
    assert tagging["Full tag"]["Tokens"] == tagging["Full tag, unknown words"]["Tokens"] == 12


def test_a_wrong_choice_gets_a_message(ada):
    project, _ = two_domain_project(ada)
    for choices, message in [
        ({"model": 0}, "no scores on these sentences"),
        ({"on": "dev/none"}, "not one of the available choices"),
        ({"by": "genre"}, "Comments to group by: subdomain"),
    ]:
        answer = ada.send("GET", address(project, "scores", **choices))
        assert (answer.status, message in answer.json["detail"]) == (400, True)
        page = ada.browser.get(f"/projects/{project}/analyses/scores/", choices)
        assert (page.status_code, message in page.text) == (400, True)
    assert ada.send("GET", address(project, "scores", "csv/", table="none")).status == 400
    assert ada.send("GET", address(project, "none")).status == 404


def test_an_empty_project_s_pages_say_what_to_do(ada, project):
    assert "No model yet" in ada.browser.get(f"/projects/{project}/accuracy/").text
    for name in ANALYSES:
        assert 'class="empty"' in ada.browser.get(f"/projects/{project}/analyses/{name}/").text
    assert "upload test data" in ada.send("GET", address(project, "scores")).json["detail"]


def test_another_parser_s_output_is_compared_even_if_it_splits_sentences_otherwise(ada, corrected):
    def upload(sentences):
        form = {"file": ("rival.conllu", conllu(*sentences).encode())}
        return ada.send("POST", f"projects/{corrected}/outside-parses/?on=test/law", form=form)

    bare = read_text(ada.send("GET", f"projects/{corrected}/text-to-parse/?on=test/law").text)
    assert bare == [sentence.without_annotation() for sentence in statutes(24, 30)]
    halves = [tree("under/ADP/2/case act4/NOUN/0/root"), tree("of/ADP/2/case year4/NOUN/0/root")]
    split_otherwise = upload([*halves, *statutes(25, 30)]).json
    larger_and_reordered = upload(statutes(20, 40)[::-1]).json
    sides = {"first": split_otherwise["side"], "second": larger_and_reordered["side"]}
    las = tables(ada, corrected, "compare", **sides)["difference"]["LAS"]
    assert (las["First"], las["Second"], las["Fixed"], las["Broken"]) == (95.83, 100, 1, 0)
    [fixed] = samples(ada, corrected, "compare", "difference", "LAS", "Fixed", **sides)
    assert fixed["words"] == [4]
    assert [parse["name"] for parse in fixed["parses"]] == ["rival.conllu", "rival.conllu (2)"]

    refusal = upload(statutes(25, 31))
    assert refusal.status == 400
    assert refusal.json["detail"].startswith("rival.conllu:3: the text differs")
    ada.call("DELETE", f"outside-parses/{split_otherwise['id']}/")
    assert ada.all(f"projects/{corrected}/outside-parses/") == [larger_and_reordered]


def test_effort_counts_drafts_and_stops_at_the_first_approval(ada, project):
    corpus = ada.upload(project, [tree("a/X/0/root b/X/1/obj c/X/1/obj d/X/1/obj")])
    [state] = ada.sentences(corpus)
    steps = [("obl obj obj", False, 10), ("obl obl obj", True, 20), ("obl obl obl", True, 40)]
    for labels, approve, seconds in steps:
        words = "a/X/0/root b/X/1/{} c/X/1/{} d/X/1/{}".format(*labels.split())
        state = ada.save(state, conllu(tree(words)), approve, active_seconds=seconds).json
    found = tables(ada, project, "effort", period="month")
    assert found["corrections"]["All"]["Corrections per 100 words"] == 50
    assert found["time"]["All"]["Seconds per sentence"] == 30
    [sample] = samples(ada, project, "effort", "corrections", "All", "Corrections")
    assert sample["words"] == [2, 3]

    assert ada.send("GET", "overview/").status == 403
    root = Member("root", is_superuser=True)
    assert "Trial,,1,4,2,50.0,0.5,30.0" in root.send("GET", "overview/csv/").text
    assert f'href="/projects/{project}/accuracy/"' in root.browser.get("/overview/").text


def test_corpora_are_profiled_and_ranked_by_their_distance(ada, project):
    ids = [
        ada.upload(project, sentences, "train", name=name)
        for name, sentences in [
            ("=news", news(0, 4)),
            ("law", statutes(0, 4)),
            ("law", statutes(4, 8)),
        ]
    ]
    profile = tables(ada, project, "profile", corpora=ids[:2])["profile"]
    assert profile["Sentence length"] == {"=news": 3, f"law #{ids[1]}": 4}
    assert (
        "Measure,'=news"
        in ada.send("GET", address(project, "profile", "csv/", table="profile")).text
    )
    nearest, farthest = tables(ada, project, "similarity", target=ids[2])["documents"]
    assert (nearest[:3], farthest[:5]) == ("law", "=news")


def test_a_corpus_with_nothing_left_in_it_has_an_empty_profile(ada, project):
    [row] = ada.sentences(ada.upload(project, news(0, 1), "train", name="gone"))
    ada.post(f"sentences/{row['id']}/status/", {"version": row["version"], "status": "excluded"})
    assert tables(ada, project, "profile")["profile"]["Sentences"] == {"gone": 0}
    assert tables(ada, project, "similarity")["documents"] == {}
