import json

from tests.commandline import treemend
from tests.frames.norms import CONLL2009, SALSA, framed_norms, norm
from tests.samples import conllu


def test_convert_takes_a_file_of_frames_to_salsa_and_back(tmp_path):
    original, xml = tmp_path / "a.conll2009", tmp_path / "a.xml"
    original.write_text(CONLL2009)
    assert treemend("convert", original).stdout == CONLL2009
    treemend("convert", original, "--to", "salsa", "-o", xml)
    assert treemend("convert", xml, "--to", "conll2009").stdout == CONLL2009


def test_suggested_frames_make_a_table_of_who_may_do_what(tmp_path):
    examples, new, framed = (tmp_path / f"{name}.conllu" for name in ("examples", "new", "framed"))
    examples.write_text(conllu(*framed_norms()))
    new.write_text(conllu(norm("judges", "may")))
    treemend("frames", "suggest", new, "--from", examples, "-o", framed)
    (row,) = json.loads(treemend("frames", "table", framed, "--json").stdout)
    assert (row["who"], row["modality"], row["what"]) == ("The judges", "may", "pay fees")


def test_suggesting_keeps_what_the_head_of_a_salsa_file_defines(tmp_path):
    examples, salsa = tmp_path / "examples.conllu", tmp_path / "a.xml"
    examples.write_text(conllu(*framed_norms()))
    salsa.write_bytes(SALSA)
    result = treemend("frames", "suggest", salsa, "--from", examples)
    assert '<element name="Place" optional="true" />' in result.stdout
