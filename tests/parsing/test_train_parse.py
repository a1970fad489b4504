"""`treemend train`, `parse` and `replay`, run in this process so that torch is imported once."""

import gzip
import json

import pytest

from annotator.management.cli import main
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.starter import load_starter
from annotator.nlp.treebank.reading import read_file, read_text
from tests.commandline import treemend
from tests.parsing.toy import blanked, changed, everyday, statutes, toy_parser
from tests.samples import conllu

WORDS = "the cats see the dog .".split()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds the toy model and the named files."""
    monkeypatch.chdir(tmp_path)
    toy_parser().save("toy")

    def run(command, files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        main(command.split())
        return capsys.readouterr()

    return run


def test_a_trained_model_parses_in_a_process_of_its_own(run):
    gold = everyday(20)
    files = {"a.conllu": conllu(*gold[:10]), "b.conllu": conllu(*gold[10:])}
    assert run("train a.conllu b.conllu --model new/model", files).out == ""
    result = treemend("parse", "b.conllu", "--model", "new/model")
    assert (result.stdout, result.stderr) == (files["b.conllu"], "")


def test_from_updates_a_model_in_place_and_leaves_the_dev_texts_out(run):
    new = statutes(4)
    files = {
        "new.conllu": conllu(changed(new[0], 1, head="1"), *new[1:]),
        "dev.conllu": conllu(new[3]),
    }
    said = run("train new.conllu --from toy --model toy --dev dev.conllu", files).err
    assert "new.conllu:1: The heads form a cycle" in said
    assert Parser.load("toy").learned == toy_parser().learned | {one.text_hash for one in new[:3]}


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("train x --model m", "", "x:1: there are no sentences"),
        ("train x --model m", "1\tbare" + "\t_" * 8, "x:1: there is nothing to learn from"),
        ("train x --model x", conllu(*everyday(1)), "x: this is a file"),
        ("train x --model m --encoder gpt", conllu(*everyday(1)), "unknown encoder 'gpt'"),
        ("train x --model m --from toy --encoder minilm", conllu(*everyday(1)), "toy: this model"),
        ("parse x --model absent", conllu(*everyday(1)), "absent: there is no such model"),
        ("parse absent.txt --model toy", "", "absent.txt: No such file"),
        ("parse x --model toy", conllu(*everyday(1)) + "1\tcut short\n", "x:"),
        ("replay --start x --pool x --test x", conllu(*everyday(1)), "x: the test file holds"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_result(
    run, tmp_path, capsys, command, text, message
):
    with pytest.raises(SystemExit) as stop:
        run(command, {"x": text})
    assert stop.value.code.startswith(message)
    assert capsys.readouterr().out == ""
    assert not (tmp_path / "m").exists()


def test_raw_text_becomes_conllu_with_confidence(run):
    run("parse a.txt --model toy --confidence -o out", {"a.txt": "the cats see the dog.\n"})
    [sentence] = read_file("out")
    assert (sentence.comment("sent_id"), sentence.comment("text")) == ("1", "the cats see the dog.")
    assert [word.head_id for word in sentence.words] == [2, 3, 0, 5, 3, 3]
    assert sentence.words[4].misc.startswith("SpaceAfter=No|Confidence=")
    assert all(0.5 < float(word.misc[-4:]) <= 1 for word in sentence.words)


def test_a_narrow_file_gains_the_columns_that_the_parser_fills(run):
    rows = "".join(f"{number}\t{form}\tO\n" for number, form in enumerate(WORDS, start=1))
    lines = run("parse a --model toy", {"a": f"# global.columns = ID FORM NE\n{rows}"}).out.split(
        "\n"
    )
    assert lines[0] == "# global.columns = ID FORM NE LEMMA UPOS XPOS FEATS HEAD DEPREL"
    assert lines[2] == "2\tcats\tO\tcat\tNOUN\tNNS\tNumber=Plur\t3\tnsubj"


def test_a_fresh_parse_of_conllx_clears_the_projective_arcs(run):
    rows = "".join(
        f"{n}\t{form}\t_\tN\tN\t_\t0\tX\t0\tX\n" for n, form in enumerate(WORDS, start=1)
    )
    lines = run("parse a.conll --model toy", {"a.conll": rows}).out.split("\n")
    assert lines[1] == "2\tcats\tcat\tNOUN\tNNS\tNumber=Plur\t3\tnsubj\t_\t_"


def test_given_annotation_stays_only_with_keep(run):
    [gold] = everyday(1)
    files = {"a": conllu(changed(gold, 1, lemma="mine", head="_"))}
    assert read_text(run("parse a --model toy", files).out) == [gold]
    assert read_text(run("parse a --model toy --keep", files).out) == [
        changed(gold, 1, lemma="mine")
    ]


def test_replay_gives_a_rising_curve_from_the_starting_model(run):
    pool = statutes(6)
    files = {"start": conllu(*everyday(15)), "pool": conllu(*pool), "test": conllu(*statutes(9, 1))}
    command = "replay --start start --pool pool --test test --batch 4 --order random --json"
    first, second, last = json.loads(run(command, files).out)
    assert list(first) == ["sentences", "words", "corrections", "LAS", "seconds"]
    assert [row["sentences"] for row in (first, second, last)] == [0, 4, 6]
    assert last["words"] == sum(len(sentence.words) for sentence in pool)
    assert first["corrections"] == 0
    assert second["corrections"] >= 4
    assert first["LAS"] < 90 < last["LAS"]


def test_the_starter_is_the_default_of_parse_and_train(run, tiny_starter):
    gold = everyday(3, seed=1)
    found = read_text(run("parse a.conllu --lang en", {"a.conllu": conllu(*gold)}).out)
    assert found == [blanked(sentence, "xpos") for sentence in gold]
    assert "starter" in run("train a.conllu --model default", {}).err
    assert Parser.load("default").from_starter
    assert "starter" not in run("train a.conllu --model small --encoder none", {}).err
    assert Parser.load("small").encoder_name is None


def test_offline_training_falls_back_unless_the_encoder_was_asked_for(run, offline):
    said = run("train a.conllu --model m", {"a.conllu": conllu(*everyday(3))}).err
    assert "Using the small parser" in said
    assert "could not be downloaded" in said
    assert Parser.load("m").encoder_name is None
    with pytest.raises(SystemExit):
        run("train a.conllu --model m --encoder xlm-roberta-base", {})


def test_too_few_seconds_for_a_usable_model_are_reported(run):
    said = run("train a.conllu --model m --seconds 0.01", {"a.conllu": conllu(*everyday(100))}).err
    assert "not usable" in said
    assert "Learned" not in said


def test_a_lexicon_goes_into_the_model(run):
    files = {"a.conllu": conllu(*everyday(2)), "words.tsv": "mice\tmouse\n", "a.txt": "the mice"}
    run("train a.conllu --from toy --model m --lexicon words.tsv", files)
    assert "\tmice\tmouse\t" in run("parse a.txt --model m", {}).out


def test_train_starter_writes_a_starter_with_its_credits(run, tiny_starter, tmp_path, monkeypatch):
    (tmp_path / "en_toy-train.conllu.gz").write_bytes(gzip.compress(conllu(*everyday(9)).encode()))
    credits = "treebank\tcommit\tlicence\tcontributors\nUD_Toy\tabc\tCC BY 4.0\tThe tests\n"
    run("train_starter . --model first --epochs 1", {"credits.tsv": credits})
    run("train_starter . --model made --epochs 1 --from first", {})
    weights = (tmp_path / "made/parser.safetensors").read_bytes()
    run("train_starter . --model made --tables-only", {})
    monkeypatch.setenv("TREEMEND_STARTER_DIR", "made")
    assert (tmp_path / "made/parser.safetensors").read_bytes() == weights
    assert "| UD_Toy | abc | CC BY 4.0 | The tests |" in (tmp_path / "made/CREDITS.md").read_text()
    assert load_starter("en").columns == {"LEMMA", "UPOS", "FEATS", "HEAD", "DEPREL"}


@pytest.mark.parametrize(
    ("name", "lengths"), [("text", [12]), ("lines", [6, 6]), ("tokens", [5, 5])]
)
def test_format_says_how_a_text_is_read(run, name, lengths):
    files = {"a.txt": "the cats see the dog,\nthe dog sees the cats.\n"}
    parsed = read_text(run(f"parse a.txt --model toy --format {name}", files).out)
    assert [len(tree.words) for tree in parsed] == lengths
