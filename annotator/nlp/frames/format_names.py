"""The formats that hold frames outside MISC."""

SUFFIXES = {"conllup": ".conllup", "conll2009": ".conll2009", "salsa": ".xml"}


def is_xml(file_name: str) -> bool:
    return file_name.lower().endswith(".xml")
