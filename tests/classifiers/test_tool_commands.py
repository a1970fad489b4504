import json

from tests.classifiers.prodrop import old_tags, story
from tests.commandline import treemend
from tests.samples import conllu


def written(path, sentences):
    path.write_text(conllu(*sentences), encoding="utf-8")
    return path


def test_retag_learns_from_two_files_and_replaces_the_target_columns(tmp_path):
    old = written(tmp_path / "old.conllu", old_tags(story(61)))
    new, model = written(tmp_path / "new.conllu", story(60)), tmp_path / "model"
    trained = treemend(
        "retag", "train", old, new, "--from", "xpos", "--to", "upos+feats", "--model", model
    )
    assert f"{old}:403: does not align" in trained.stderr
    assert treemend("retag", "apply", old, "--model", model).stdout == conllu(*story(61))


def test_zerosubj_scores_and_inserts_pronouns_in_a_file_that_validates(tmp_path):
    model, result = tmp_path / "model", tmp_path / "result.conllu"
    treemend("zerosubj", "train", written(tmp_path / "train.conllu", story(60)), "--model", model)
    test = written(tmp_path / "test.conllu", story(12, start=300))
    scores = json.loads(treemend("zerosubj", "evaluate", test, "--model", model, "--json").stdout)
    keys = ("verbs", "accuracy", "precision", "recall", "F1")
    assert [scores[key] for key in keys] == [12, 100, 100, 100, 100]

    treemend("zerosubj", "apply", test, "--model", model, "--pronouns", "-o", result)
    text = result.read_text(encoding="utf-8")
    assert [text.count(each) for each in ("Subject=Yes", "Subject=No", "\n0.1\t")] == [4, 8, 4]
    validated = treemend("validate", result)
    assert validated.returncode == 0, validated.stdout
