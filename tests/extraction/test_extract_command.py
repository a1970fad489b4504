import csv
import io
import json
import math

import openpyxl
import pytest
from scipy.stats import hypergeom

from tests.commandline import treemend
from tests.extraction.rulings import rulings, tagged
from tests.samples import conllu


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "rulings.conllu"
    path.write_text(conllu(*rulings()), encoding="utf-8")
    return path


def written(path, text):
    path.write_bytes(text.encode())
    return path


def test_keyness_lists_the_most_specific_term_first(corpus, tmp_path):
    ids = written(tmp_path / "ids", "\ufeffr1-2\r\nr2-2\r\n\r\nr3-2\r\nr4-2")
    listed = json.loads(treemend("keyness", corpus, "--relevant", ids, "--json").stdout)
    words = [len(sentence.words) for sentence in rulings()]
    expected = -math.log10(hypergeom.sf(4, sum(words), 5, sum(words[1::3])))
    top = {"term": "di", "count": 5, "total": 5, "specificity": pytest.approx(expected)}
    assert listed[0] == top
    assert listed[-1]["term"] == "la"


def test_keyness_names_the_line_of_an_id_that_the_file_lacks(corpus, tmp_path):
    result = treemend("keyness", corpus, "--relevant", written(tmp_path / "ids", "r1-2\nr9\n"))
    assert result.returncode == 1
    assert f"{tmp_path / 'ids'}:2: " in result.stderr


def test_extract_writes_a_row_per_match_with_its_document(corpus, tmp_path):
    rules = written(tmp_path / "rules", 'harm: "danno CATGR(A)"\n"DANNO dell\'ente"\n')
    raw = written(tmp_path / "later.txt", "Un grave danno dell'ente.")
    rows = csv.DictReader(io.StringIO(treemend("extract", rules, corpus, raw).stdout))
    assert [(row["document"], row["sentence"], row["category"], row["text"]) for row in rows] == [
        ("ruling-3", "r3-2", "harm", "danno erariale"),
        ("ruling-4", "r4-2", "", "danno dell'ente"),
        ("later.txt", "1", "", "danno dell'ente"),
    ]


def test_a_workbook_keeps_formulas_and_numbers_as_text(tmp_path):
    corpus = written(tmp_path / "odd.conllu", conllu(tagged("=1+1 007")))
    rules = written(tmp_path / "rules", '"=1+1" OR "007"')
    treemend("extract", rules, corpus, "-o", tmp_path / "facts.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "facts.xlsx").active["E"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("007", "s")]


def test_the_encoding_of_a_corpus_does_not_garble_the_rules(tmp_path):
    corpus = tmp_path / "old.conllu"
    corpus.write_text(conllu(tagged("la città")), encoding="latin-1")
    rules = written(tmp_path / "rules", '# places\r"città"\r')
    result = treemend("extract", rules, corpus, "--encoding", "latin-1", "--json")
    assert [row["text"] for row in json.loads(result.stdout)] == ["città"]
