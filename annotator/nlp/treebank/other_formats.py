"""Recognises files that Treemend cannot read, so that the refusal can say what to do."""

import re
from pathlib import PurePath

import webencodings

from annotator.nlp.errors import InputError

HEAD_BYTES = 4096

_AS_TEXT = "save it as .docx or plain text"
_EXPORT = "export it as CoNLL-U, or its text as plain text with one sentence a line"
_CONVERT = "convert it to CoNLL-U, for example with Udapi"
_SHEET = "a spreadsheet", "save the sheet as tab-separated text with CoNLL-U's ten columns"
_ARCHIVE = "a compressed archive", "unpack it, and choose the files inside"

# What the file is, and the cure.
_BY_SUFFIX = {
    ".doc": ("an old Word document", _AS_TEXT),
    ".odt": ("an OpenDocument text", _AS_TEXT),
    ".pages": ("a Pages document", _AS_TEXT),
    ".epub": ("an e-book", _AS_TEXT),
    ".xls": _SHEET,
    ".xlsx": _SHEET,
    ".ods": _SHEET,
    ".fwbackup": ("a FLEx project", _EXPORT),
}
_BY_BYTES = {
    b"{\\rtf": ("an RTF document", "save it as plain text, or as .docx"),
    b"%PDF-": ("a PDF document", "read it as running text, under a name that ends in .pdf"),
    b"\xd0\xcf\x11\xe0": ("an old Word or Excel file", _AS_TEXT),
    b"PK\x03\x04": _ARCHIVE,
    b"\x1f\x8b": _ARCHIVE,
    b"\xfd7zXZ": _ARCHIVE,
}
_BY_TEXT = {
    r"<.*<ANNOTATION_DOCUMENT|<ANNOTATION_DOCUMENT": ("an ELAN file", _EXPORT),
    r"<.*<(interlinear-text|languageproject)": ("a FLEx file", _EXPORT),
    r"<.*<basic-transcription|<basic-transcription": ("an EXMARaLDA transcription", _EXPORT),
    r"(<.*)?<(TEI|teiCorpus)\b": ("a TEI document", _EXPORT),
    r"(<.*)?<FoLiA\b": ("a FoLiA document", _CONVERT),
    r"<.*ufal\.mff\.cuni\.cz/pdt/pml": ("a PML file, from TrEd", _CONVERT),
    r"(<.*)?<xmi:XMI": ("a UIMA XMI file", "export it from INCEpTION or WebAnno as CoNLL-U"),
    r"#FORMAT=WebAnno": ("a WebAnno TSV file", "export it from INCEpTION or WebAnno as CoNLL-U"),
    r"(<\?xml[^>]*>\s*)?(?i:<!doctype html|<html)": ("a web page", _AS_TEXT),
    r"\\_sh v\d|\\(ref|id) [^\n]*\n\s*\\\w+ ": ("a Toolbox file", _EXPORT),
    r'File type = "ooTextFile': ("a Praat TextGrid", _EXPORT),
    r"@UTF8|@Begin\b": ("a CHAT transcript", _EXPORT),
    r"T\d+\t\S+ \d+ \d+": ("a brat annotation file", "choose the .txt file beside it"),
    r"\(\s*(ROOT|TOP|S)?\s*\([A-Z][A-Z-]*\s+\([A-Z]": (
        "a file of bracketed phrase-structure trees",
        "convert it to dependencies, for example with CoreNLP",
    ),
    r'(\[\s*)?\{\s*"[^"\n]*"\s*:': ("a JSON file", _EXPORT),
}


def refuse_other_formats(head: bytes, name: str) -> None:
    """Raises InputError if the name or the first bytes show a format that cannot be read."""
    text, _ = webencodings.decode(head, "utf-8", errors="replace")
    _refuse(name, next((v for k, v in _BY_TEXT.items() if re.match(k, text.lstrip(), re.S)), None))
    refuse_binary_formats(head, name)


def refuse_binary_formats(head: bytes, name: str) -> None:
    """For a file that somebody has said is text, whatever it looks like."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".docx":
        _refuse(name, ("a Word document, which holds no trees", "read it as running text"))
    _refuse(name, _BY_SUFFIX.get(suffix))
    _refuse(name, next((v for k, v in _BY_BYTES.items() if head.startswith(k)), None))


def _refuse(name: str, found: tuple[str, str] | None) -> None:
    if found:
        raise InputError(f"{name}:1: this is {found[0]}; {found[1]}")
