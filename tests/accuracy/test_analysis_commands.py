import csv
import io
import json

import pytest

from annotator.management.cli import main
from tests.commandline import treemend
from tests.samples import conllu, tree

GOLD = [
    tree("Laws/NOUN/2/nsubj bind/VERB/0/root us/PRON/2/obj ./PUNCT/2/punct", "# kind = law"),
    tree("Dogs/NOUN/2/nsubj chase/VERB/0/root cats/NOUN/2/obj", "# kind = news"),
]
SYSTEM = [tree("Laws/NOUN/2/nsubj bind/VERB/0/root us/PRON/2/iobj ./PUNCT/3/punct"), GOLD[1]]


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs a command line in a folder that holds the files `gold` and `system`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold").write_text(conllu(*GOLD))
    (tmp_path / "system").write_text(conllu(*SYSTEM))

    def run_command(line, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        main(line.split())
        return capsysbinary.readouterr().out.decode()

    return run_command


def rows(output):
    return {row[0]: row[1:] for row in csv.reader(io.StringIO(output))}


def test_evaluate_prints_every_score(run):
    scores = json.loads(run("evaluate gold system --json"))
    keys = "Tokens Sentences Words UPOS XPOS UFeats Lemmas UAS LAS CLAS MLAS BLEX LA"
    assert set(keys.split()) <= set(scores)
    assert (scores["LAS"], scores["UAS"], scores["LA"]) == (71.43, 85.71, 85.71)
    assert json.loads(run("evaluate gold system --no-punct --json"))["LAS"] == 83.33
    assert "LAS         71.43" in run("evaluate gold system")


def test_different_texts_end_in_a_message_and_no_traceback(run, tmp_path):
    (tmp_path / "other").write_text(conllu(GOLD[0], tree("Dogs chose cats")))
    result = treemend("evaluate", tmp_path / "gold", tmp_path / "other")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{tmp_path / 'other'}:8: the text differs")
    assert "chose cats" in result.stderr


def test_several_roots_need_the_conllx_scheme_which_a_conllx_file_implies(run):
    with pytest.raises(SystemExit, match=r"roots:2: .* both roots.* conllx"):
        run("evaluate roots roots", roots=conllu(tree("Go/VERB/0/root ./PUNCT/0/punct")))
    assert "100" in run("evaluate roots roots --scheme conllx")
    assert "100" in run("evaluate x x", x=conllu(tree("Go/Verb/0/Pred ./PUNC/0/AuxK")))


def test_an_unparsed_file_is_refused_except_by_the_tagger_s_analysis(run):
    with pytest.raises(SystemExit, match="tags:1: Word 1 has no head"):
        run("evaluate tags tags", tags=conllu(tree("Go/VERB now/ADV")))
    table = rows(run("analyse tagger tags tags --known gold --leave-out ADV --csv tagging"))
    assert table["Full tag, unknown words"][:3] == ["1", "0", "100.0"]


@pytest.mark.parametrize(
    "report", ["scores", "relations", "words", "structure", "tagger", "effort"]
)
def test_each_analysis_prints_its_tables_as_text_json_and_csv(run, report):
    for table in json.loads(run(f"analyse {report} gold system --json")):
        assert f"{table['title']} [{table['key']}]" in run(f"analyse {report} gold system")
        exported = rows(run(f"analyse {report} gold system --csv {table['key']}"))
        assert list(exported)[1:] == [row["label"] for row in table["rows"]]


def test_analyse_groups_by_a_comment(run):
    assert rows(run("analyse scores gold system --by kind --csv by-kind"))["law"][1] == "50.0"


def test_compare_says_what_the_second_file_fixed(run):
    assert rows(run("compare gold system gold --csv changes-by-relation"))["All words"][1] == "2"


def test_profile_gives_one_file_s_measures_at_the_top_level(run):
    profile = json.loads(run("profile gold --json"))
    keys = ["sentences", "words", "sentence_length", "link_length", "tree_depth"]
    assert [profile[key] for key in keys] == [2, 7, 3.5, 1, 1]
    assert list(json.loads(run("profile gold system --json"))) == ["gold", "system"]
    assert "Tree depth: arcs on the longest path" in run("profile gold system")


def test_similarity_ranks_and_selects_documents_near_raw_text(run, tmp_path):
    (tmp_path / "raw.txt").write_text("Dogs chase cats.")
    source = conllu(*(tree(text, "# newdoc") for text in ("Laws bind us", "Dogs chase mice")))
    assert list(rows(run("similarity raw.txt source --csv documents", source=source)))[1:] == [
        "source: sentences 2–2",
        "source: sentences 1–1",
    ]
    assert run("similarity raw.txt source --select 0.5") == conllu(
        tree("Dogs chase mice", "# newdoc")
    )


def test_similarity_reads_a_treebank_that_was_saved_as_txt(run, tmp_path):
    (tmp_path / "gold.txt").write_text(conllu(*GOLD))
    assert float(rows(run("similarity gold.txt gold --csv corpora"))["gold: words"][0]) == 0


def test_forecast_reads_what_replay_prints(run):
    steps = [{"words": 1000 * i, "LAS": las} for i, las in enumerate([70, 75, 77.5, 79, 80, 80.8])]
    result = json.loads(run("forecast curve --json", curve=json.dumps(steps)))
    assert 1000 < result["words_per_point"]["middle"] < 3000
    with pytest.raises(SystemExit, match="gold:1: expected what `treemend replay"):
        run("forecast gold")
