import pytest

from tests.awkward_files import AS_CLEAN, CLEAN, KEPT
from tests.commandline import treemend


@pytest.fixture
def file(tmp_path):
    return tmp_path / "in.conllu"


def test_convert_cleans_a_file_and_needs_no_data_folder(file, tmp_path):
    file.write_bytes(AS_CLEAN["windows"])
    result = treemend("convert", file, env={"TREEMEND_DATA_DIR": str(tmp_path / "data")})
    assert (result.returncode, result.stdout) == (0, CLEAN)
    assert not (tmp_path / "data").exists()


def test_conllx_has_words_alone(file):
    file.write_text(CLEAN)
    lines = treemend("convert", file, "--to", "conllx").stdout.splitlines()
    assert [line.split("\t")[0] for line in lines] == [*"1234", "", *"1234", ""]
    assert lines[2] == "3\tferme\tfermer\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_"


def test_projective_columns_do_not_become_enhanced_arcs(file):
    file.write_text(KEPT["conllx"])
    converted = treemend("convert", file, "--to", "conllu").stdout
    assert converted.startswith("1\tTa\tta\tP\tPd\tm|s\t2\tdet\t_\t_\n")


def test_bad_input_is_named_by_line_and_leaves_the_output_alone(file, tmp_path):
    file.write_text(CLEAN.replace("2-3", "3-2"))
    (output := tmp_path / "out").write_text("earlier")
    result = treemend("convert", file, "-o", output)
    assert (result.returncode, output.read_text()) == (1, "earlier")
    assert result.stderr == f"{file}:11: the range 3-2 must run from a lower ID to a higher one\n"


def test_a_missing_file_is_no_traceback(file):
    assert treemend("validate", file).stderr == f"{file}: No such file or directory\n"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (CLEAN, ["--lang", "fr"], None),
        (KEPT["conllx"], [], None),
        (CLEAN.replace("3\tpunct", "0\troot"), [], ":6: error: Words 3 and 4 are both roots"),
        (KEPT["repeated sent_id"], [], ":10: error: The sent_id one repeats"),
        (CLEAN.replace("\tnsubj", "\tsubject"), ["--lang", "fr"], ":4: error: "),
    ],
)
def test_validate_exits_with_1_for_errors_alone(file, text, options, expected):
    file.write_text(text)
    result = treemend("validate", file, *options)
    assert result.returncode == (1 if expected else 0), result.stdout
    assert expected is None or f"{file}{expected}" in result.stdout
