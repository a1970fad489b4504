"""`treemend agreement` on files."""

import json

from tests.commandline import treemend
from tests.samples import conllu, tree


def test_a_published_matrix_gives_its_published_figures(tmp_path):
    matrix = {("X", "X"): 1581, ("X", "VERB"): 231, ("VERB", "X"): 206, ("VERB", "VERB"): 3861}
    pairs = [pair for pair, times in matrix.items() for _ in range(times)]
    paths = [tmp_path / "first.conllu", tmp_path / "second.conllu"]
    for path, tags in zip(paths, zip(*pairs, strict=True), strict=True):
        words = [f"w/{tag}/0/root" for tag in tags]
        path.write_text(conllu(*(tree(" ".join(words[i : i + 50])) for i in range(0, 5879, 50))))
    figures = json.loads(treemend("agreement", *paths, "--json").stdout)
    assert (figures["UPOS"]["observed"], figures["UPOS"]["kappa"]) == (92.57, 0.8250)
    assert figures["UAS"]["observed"] == figures["LAS"]["observed"] == 100


def test_one_file_is_refused(tmp_path):
    result = treemend("agreement", tmp_path / "only.conllu")
    assert result.returncode == 1
    assert "at least two files" in result.stderr
