"""Reading the text of .txt, .docx and .pdf files."""

import io
import zipfile

import docx
import pypdf
import pytest
from docx.enum.text import WD_BREAK
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext import documents, pdf, word
from annotator.nlp.rawtext.documents import read_document
from annotator.nlp.rawtext.kind import is_raw_text


def read(content, name, encoding=None):
    return read_document(io.BytesIO(content), name, encoding)


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def pdf_file(*pages, password=None):
    """A PDF with a page for each list of lines."""
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/F"): font})
    writer = pypdf.PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
        content = ContentStream(None, writer)
        content.set_data(f"BT /F 12 Tf 50 750 Td {shown} ET".encode("latin-1"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Città.\nÈ qui.".encode(), None),
        ("Città.\r\nÈ qui.\r\n".encode("utf-8-sig"), None),
        ("Città.\r\nÈ qui.\r\n".encode("utf-16"), None),
        ("Città.\rÈ qui.\r".encode(), None),
        ("Città.\nÈ qui.\n".encode("latin-1"), "latin-1"),
    ],
)
def test_plain_text_reads_the_same_however_it_was_saved(content, encoding):
    assert read(content, "law.TXT", encoding) == "Città.\nÈ qui.\n"


def test_a_word_document_gives_paragraphs_and_table_cells_in_order():
    document = docx.Document()
    document.add_heading("Fees")
    document.add_paragraph("")
    document.add_paragraph("Pay\tnow:\nat once.")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Merged"
    table.cell(1, 0).text = "Left"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "Nested"
    document.add_paragraph("End.")

    paragraphs = read(saved(document), "law.DOCX").strip().split("\n\n")

    assert paragraphs == ["Fees", "Pay\tnow:\nat once.", "Merged", "Left", "Nested", "End."]


@pytest.mark.parametrize("kind", [WD_BREAK.PAGE, WD_BREAK.COLUMN])
def test_a_page_or_column_break_keeps_two_words_apart(kind):
    document = docx.Document()
    run = document.add_paragraph().add_run("last")
    run.add_break(kind)
    run.add_text("first")

    assert read(saved(document), "law.docx").split() == ["last", "first"]


@pytest.mark.parametrize(
    ("text", "is_raw"),
    [
        ("1\tGo\t_\t_\t_\t_\t0\troot\t_\t_\r\r", False),
        ("1  Go  go  VERB  _  _  0  root  _  _\n", False),
        ("1. The holder shall pay the fee in ten days.\n", True),
    ],
)
def test_a_treebank_saved_as_txt_is_told_from_prose(text, is_raw):
    assert is_raw_text(io.BytesIO(text.encode()), "a.txt", None) == is_raw


def test_tracked_changes_count_as_accepted_and_links_and_text_boxes_are_read():
    xml = f"""<w:p {nsdecls("w")}>
        <w:del><w:r><w:delText>Old</w:delText><w:tab/></w:r></w:del>
        <w:moveFrom><w:r><w:t>Moved</w:t></w:r></w:moveFrom>
        <w:ins><w:r><w:t xml:space="preserve">New </w:t></w:r></w:ins>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>
        <w:hyperlink><w:r><w:t>link</w:t></w:r></w:hyperlink>
    </w:p>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(xml))

    assert read(saved(document), "law.docx") == "New link\n\nBox\n\n"


def test_a_pdf_loses_running_heads_and_page_numbers_but_keeps_numbered_headings():
    bodies = [
        [f"Article {3 * n}", f"{w} one", f"{w} two", f"{w} three"] for n, w in enumerate("abc")
    ]
    pages = [["Official Gazette", *body, f"Page {n} of 9"] for n, body in enumerate(bodies, 7)]

    lines = read(pdf_file(*pages), "law.pdf").splitlines()

    assert lines == [line for body in bodies for line in body]


def test_a_pdf_rejoins_broken_words_and_keeps_the_hyphens_of_compounds():
    content = pdf_file(["A well-known obli-", "gation, and a well-", "known right."])

    assert read(content, "law.pdf") == "A well-known obligation,\nand a well-known\nright.\n"


def test_a_pdf_that_opens_without_a_password_is_read():
    assert read(pdf_file(["Open text."], password=""), "law.pdf") == "Open text.\n"


def other_zip():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("notes.txt", "text")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b" \n", "holds no text"),
        ("latin.txt", "ok\nCittà x".encode("latin-1"), ":2: the file is not UTF-8"),
        ("wide.txt", "text".encode("utf-16-le"), "UTF-16, name its encoding"),
        ("rich.txt", b"{\\rtf1 text}", "save it as plain text"),
        ("law.odt", other_zip(), "save it as .docx or plain text"),
        ("empty.docx", saved(docx.Document()), "holds no text"),
        ("plain.docx", b"just text", "not a Word document"),
        ("other.docx", other_zip(), "not a Word document"),
        ("cut.docx", saved(docx.Document())[:5000], "damaged"),
        ("old.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "without a password"),
        ("scan.pdf", pdf_file([], []), "text recognition"),
        ("covered-scan.pdf", pdf_file(["Cover"], [], []), "text recognition"),
        ("locked.pdf", pdf_file(["Text."], password="secret"), "without a password"),
        ("plain.pdf", b"just text", "not a PDF"),
        ("cut.pdf", pdf_file(["Text."])[:200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_its_name_the_cause_and_the_cure(name, content, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        read(content, name)


@pytest.mark.parametrize(
    ("module", "limit", "name", "content"),
    [
        (documents, "MAX_CHARACTERS", "long.txt", b"Some text."),
        (documents, "MAX_CHARACTERS", "long.pdf", pdf_file(["Some text."])),
        (pdf, "MAX_PAGES", "thick.pdf", pdf_file(["One."], ["Two."])),
        (word, "MAX_UNPACKED_BYTES", "packed.docx", saved(docx.Document())),
    ],
    ids=["text", "pdf text", "pdf pages", "unpacked docx"],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, name, content):
    monkeypatch.setattr(module, limit, 1)

    with pytest.raises(InputError, match=f"^{name}: .* over "):
        read(content, name)
