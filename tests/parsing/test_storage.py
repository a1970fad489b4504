"""Saving and loading models, whole and damaged."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from annotator.nlp import model_folder
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, update
from annotator.nlp.treebank.reading import read_file
from tests.parsing.toy import everyday, statutes, toy_parser

FORMAT_1 = Path(__file__).parent / "format_1"  # a toy model of version 0.1, and its parses
MANIFEST = "treemend-model.json"
FILES = ["parser.json", "parser.safetensors", "tokeniser.json", MANIFEST]


@pytest.fixture
def folder(tmp_path):
    toy_parser().save(tmp_path / "model")
    return tmp_path / "model"


def behaviour(parser):
    return list(parser.parse(statutes(3))), parser.learned, parser.knows("cat")


def rewrite(folder, name, content):
    """Change a file as its author could, with a checksum that matches."""
    (folder / name).write_bytes(content)
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest["sha256"][name] = hashlib.sha256(content).hexdigest()
    (folder / MANIFEST).write_text(json.dumps(manifest))


def test_a_loaded_model_behaves_as_the_saved_one(folder):
    assert sorted(file.name for file in folder.iterdir()) == FILES
    assert behaviour(Parser.load(str(folder))) == behaviour(toy_parser())


@pytest.mark.parametrize("with_folder", [False, True])
def test_a_zip_of_the_files_or_of_their_folder_loads(folder, with_folder):
    places = (folder.parent, "model") if with_folder else (folder,)
    archive = shutil.make_archive(folder.parent / "download", "zip", *places)
    assert behaviour(Parser.load(archive)) == behaviour(toy_parser())


def test_a_zip_that_unpacks_past_the_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(model_folder, "MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(InputError, match="at most 1 MB"):
        Parser.load(shutil.make_archive(folder.parent / "download", "zip", folder))


def test_saving_again_keeps_other_files_in_the_folder(folder):
    (folder / "notes.txt").write_text("mine")
    toy_parser().save(folder)
    assert sorted(file.name for file in folder.iterdir()) == ["notes.txt", *FILES]
    assert Parser.load(folder).learned == toy_parser().learned


def test_saving_never_overwrites_a_file_that_is_not_a_models(tmp_path):
    (tmp_path / "parser.json").write_text("mine")
    for target in (tmp_path, tmp_path / "parser.json"):
        with pytest.raises(InputError, match=r"parser\.json: this is"):
            toy_parser().save(target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", ["cut", "flipped", "removed"])
def test_damage_to_any_file_is_named(folder, name, damage):
    content = bytearray((folder / name).read_bytes())
    content[-10] ^= 1
    (folder / name).write_bytes(content[:50] if damage == "cut" else content)
    if damage == "removed":
        (folder / name).unlink()
    with pytest.raises(InputError, match=r"model: (the model is damaged|this is not a Treemend)"):
        Parser.load(folder)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"hidden": ', '"hidden": 999999'),
        ('"layers": ', '"layers": 99'),
        ('"nsubj"', '"ns\\tubj"'),
        ('"head": ', '"head": -'),
        ('"lemmas": [', '"lemmas": [[1], '),
        ('"vocabulary"', '"words"'),
        ('"lexicon": [', '"lexicon": [["a", "b\\tc", "", "", ""]'),
        ('"tags": [', '"tags": [["X", "", "", -1], '),
    ],
)
def test_an_impossible_description_is_refused(folder, old, new):
    rewrite(folder, "parser.json", (folder / "parser.json").read_text().replace(old, new).encode())
    with pytest.raises(InputError, match="damaged"):
        Parser.load(folder)


def test_weights_in_another_format_are_refused(folder):
    rewrite(folder, "parser.safetensors", b"not tensors at all")
    with pytest.raises(InputError, match="damaged"):
        Parser.load(folder)


def test_a_model_cannot_name_an_encoder_outside_the_list(folder):
    stored = json.loads((folder / "parser.json").read_text()) | {"encoder": "someone/model"}
    rewrite(folder, "parser.json", json.dumps(stored).encode())
    with pytest.raises(InputError, match="unknown encoder"):
        Parser.load(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / MANIFEST).write_text('{"format": 99}')
    with pytest.raises(InputError, match="upgrade"):
        Parser.load(folder)


def test_what_is_no_model_is_named(tmp_path):
    (tmp_path / "text.zip").write_text("words")
    for name, cause in [("absent", "no such model"), ("", "not a Treemend"), ("text.zip", "zip")]:
        with pytest.raises(InputError, match=cause):
            Parser.load(tmp_path / name)


def test_a_model_of_format_1_parses_as_it_did():
    expected = read_file(FORMAT_1 / "parsed.conllu")
    for old, new in zip(expected, Parser.load(FORMAT_1).parse(expected), strict=True):
        confidence = [float(word.misc.partition("=")[2]) for word in old.words]
        assert new.sentence == old
        assert [guess.confidence for guess in new.guesses] == pytest.approx(confidence, abs=2e-3)


def test_a_model_of_format_1_is_updated_and_saved_again(tmp_path):
    updated = update(Parser.load(FORMAT_1), statutes(2), everyday(5), Settings())
    updated.save(tmp_path)
    assert updated.knows("shall")
    assert behaviour(Parser.load(tmp_path)) == behaviour(updated)
