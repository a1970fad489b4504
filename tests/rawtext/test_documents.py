"""Reading the text of .txt, .docx and .pdf files."""

import io
import zipfile

import docx
import pypdf
import pytest
from docx.enum.text import WD_BREAK
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext import documents, pdf, word
from annotator.nlp.rawtext.accents import with_accents_on_letters
from annotator.nlp.rawtext.documents import read_document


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


def word_file(body, numbering="", styles="", footnotes=""):
    """A document with this XML in its parts."""

    def elements(xml):
        return list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))

    document = docx.Document()
    document.element.body[:] = elements(body)
    document.part.numbering_part.element[:] = elements(numbering)
    document.styles.element.extend(elements(styles))
    notes = f"<w:footnotes {nsdecls('w')}>{footnotes}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def item(text, number, depth=0, more=""):
    place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return f"<w:p><w:pPr>{place}{more}</w:pPr>{run(text)}</w:p>"


def level(depth, form, pattern, more=""):
    return f"""<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>
        <w:lvlText w:val="{pattern}"/>{more}</w:lvl>"""


def paragraphs_of(content):
    return read(content, "law.docx").strip().split("\n\n")


def test_automatic_numbers_come_out_as_word_shows_them():
    numbering = f"""<w:abstractNum w:abstractNumId="0">
          {level(0, "upperRoman", "Art. %1", '<w:pStyle w:val="Article"/>')}
          {level(1, "decimal", "%1.%2", "<w:isLgl/>")} {level(2, "lowerLetter", "(%3)")}
        </w:abstractNum>
        <w:abstractNum w:abstractNumId="1">{level(0, "bullet", "o")}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
        <w:num w:numId="3"><w:abstractNumId w:val="0"/>
          <w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>"""
    styles = """<w:style w:styleId="Article">
        <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>"""
    body = [
        item("Fees", 1),
        item("Pay:", 1, 1),
        item("rent;", 1, 2),
        item("", 1, 2, "<w:rPr><w:del/></w:rPr>"),
        item("A bullet", 2),
        item("tax.", 1, 2),
        '<w:p><w:pPr><w:pStyle w:val="Article"/></w:pPr></w:p>',
        item("Keep:", 1, 1),
        item("receipts.", 1, 2),
        item("Not numbered", 0),
        item("Annex", 3),
        item("End", 3),
    ]

    assert paragraphs_of(word_file("".join(body), numbering, styles)) == [
        *("Art. I Fees", "1.1 Pay:", "(a) rent;", "A bullet", "(b) tax."),
        *("Art. II", "2.1 Keep:", "(a) receipts.", "Not numbered", "Art. IX Annex", "Art. X End"),
    ]


def test_a_footnote_leaves_a_mark_and_follows_its_paragraph():
    def cite(note):
        return f'<w:r><w:footnoteReference w:id="{note}"/></w:r>'

    body = f"<w:p>{run('Pay.')}{cite(7)}{run(' Go.')}{cite(4)}</w:p><w:p>{run('End.')}</w:p>"
    notes = f"""<w:footnote w:id="4"><w:p>{run(" See Art. 2.")}</w:p></w:footnote>
        <w:footnote w:id="7"><w:p>
          <w:r><w:footnoteRef/></w:r>{run(" In euros.")}</w:p></w:footnote>"""

    assert paragraphs_of(word_file(body, footnotes=notes)) == [
        *("Pay.[1] Go.[2]", "[1] In euros.", "[2] See Art. 2.", "End.")
    ]


def test_symbols_are_kept_and_hidden_text_is_left_out():
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    runs = [
        run("draft ", "<w:vanish/>"),
        run("note ", '<w:rStyle w:val="Secret"/>'),
        run("Dose ", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'),
        '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>',
        run(" 2 "),
        run("a", '<w:rFonts w:ascii="Symbol"/>'),
    ]

    assert paragraphs_of(word_file(f"<w:p>{''.join(runs)}</w:p>", styles=styles)) == ["Dose ≤ 2 α"]


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("the pay-\nment", "the payment"),
        ("the pay\u00ad\nment of dam\u00adages", "the payment of damages"),
        ("the second-\nfloor flat", "the second-floor flat"),
        ("the short-\u00ad\nterm lease", "the short-term lease"),
        ("the gas-\nand water pipes", "the gas- and water pipes"),
        ("THE PAY-\nMENT", "THE PAYMENT"),
        ("the ISO-\n9001 rules, Anglo-\nSaxon", "the ISO-9001 rules, Anglo-Saxon"),
        ("il contrat-\nto di loca-\nzione", "il contratto di locazione"),
        ("Perche\u0301", "Perché"),
    ],
)
def test_a_word_broken_across_lines_is_whole_and_keeps_a_hyphen_of_its_own(broken, mended):
    assert read(broken.encode(), "law.txt").split() == mended.split()


@pytest.mark.parametrize(
    ("drawn", "mended"),
    [
        ("ˇZ´adost o pˇr´ıspˇevek, gi`a caf´ e", "Žádost o příspěvek, già café"),
        ("fa¸cade", "façade"),
        ("It´s a `quoted' word", "It´s a `quoted' word"),
        ("L´amore è già qui", "L´amore è già qui"),
    ],
)
def test_loose_accents_join_their_letters_unless_they_were_typed_as_apostrophes(drawn, mended):
    assert with_accents_on_letters(drawn) == mended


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
