"""The names of the formats that hold frames outside MISC. It is quick to import."""

SUFFIXES = {"conllup": ".conllup", "conll2009": ".conll2009", "salsa": ".xml"}
COLUMN = "SEM:FRAMES"  # in CoNLL-U Plus
