import codecs
import io
import textwrap
import unicodedata
from pathlib import Path

import docx
import pypdfium2
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from scoring.intake import limits
from scoring.intake.layout import Line, Page, rebuild
from scoring.intake.normalise import join_paragraphs
from scoring.intake.text import read_text, tidy
from tests.intake.builders import (
    draw_pdf,
    draw_text,
    make_docx,
    make_html,
    make_odt,
    make_pdf,
    make_rtf,
    make_zip,
    open_document,
    save_docx,
)
from tests.intake.samples import ESSAY, PARAGRAPHS, quick

FULL_PAGE_PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q\n"
# ESSAY as LibreOffice saves it, with tracked changes, hidden and crossed-out words, a comment, a header and a footer.
REVISED_DOC = Path(__file__).with_name("revised.doc").read_bytes()


def wrapped(width, between, indent=""):
    return between.join(textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in PARAGRAPHS)


def lines_pdf(*lines):
    return draw_pdf([b"\n".join(draw_text(72, 700 - 14 * index, line) for index, line in enumerate(lines))])


SAME_ESSAY = {
    "word.docx": make_docx(PARAGRAPHS),
    "blank paragraphs.DOCX": make_docx(["", *(line for text in PARAGRAPHS for line in ("\t" + text, " "))]),
    "print.pdf": make_pdf(PARAGRAPHS),
    "pdf renamed.docx": make_pdf(PARAGRAPHS),
    "word renamed.txt": make_docx(PARAGRAPHS),
    "writer.odt": make_odt(PARAGRAPHS),
    "wordpad.rtf": make_rtf(PARAGRAPHS),
    "page.html": make_html(PARAGRAPHS),
    "wide page.htm": make_html(PARAGRAPHS).decode().encode("utf-16"),
    "fragment.html": "<br><br>".join(PARAGRAPHS).encode(),
    "text renamed.html": ESSAY.encode(),
    "revised.doc": REVISED_DOC,
    "doc renamed.docx": REVISED_DOC,
    "rtf renamed.doc": make_rtf(PARAGRAPHS),
    "docx renamed.doc": make_docx(PARAGRAPHS),
    "html renamed.doc": make_html(PARAGRAPHS),
    "odt renamed.docx": make_odt(PARAGRAPHS),
    "marked up.md": ESSAY.replace("cost little", "**cost** ~~much~~ [_little_](https://example.org)").encode(),
    "wrapped.md": wrapped(72, "\n\n").encode(),
    "indented.md": "\n\n".join(f"\t{text}" for text in PARAGRAPHS).replace("little", "*little*").encode(),
    "double spaced.pdf": make_pdf(PARAGRAPHS, spacing=2, indent=True, gap=False, header="Ruiz {}"),
    "plain.txt": ESSAY.encode(),
    "notes.md": "\n".join(PARAGRAPHS).encode(),
    "notepad.txt": ESSAY.replace("\n", "\r\n").encode("cp1252"),
    "wide.txt": ESSAY.encode("utf-16"),
    "marked.txt": ESSAY.encode("utf-8-sig"),
    "decomposed.txt": unicodedata.normalize("NFD", ESSAY).encode(),
    "wrapped.txt": wrapped(72, "\n\n").encode(),
    "indented.txt": wrapped(60, "\n", "    ").encode(),
    "unmarked.txt": wrapped(80, "\n").encode(),
    "double spaced.txt": wrapped(72, "\n", "\t").replace("\n", "\n\n").encode(),
}


@pytest.mark.parametrize("name", SAME_ESSAY)
def test_every_format_gives_the_same_text(read_one, name):
    document = read_one(name, SAME_ESSAY[name])
    assert (document.id, document.path, document.text, document.from_table) == (name, name, ESSAY, False)


@pytest.mark.parametrize("spacing", [1, 2])
@pytest.mark.parametrize(("indent", "gap"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize(("header", "footer"), [("Ruiz {}", None), ("Later start", "Page {} of 9"), (None, "- {} -")])
def test_pdf_paragraphs_come_back_across_pages(read_one, spacing, indent, gap, header, footer):
    pdf = make_pdf(PARAGRAPHS * 6, spacing=spacing, indent=indent, gap=gap, header=header, footer=footer)
    assert read_one("a.pdf", pdf).text == "\n\n".join(PARAGRAPHS * 6)


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_pdf_is_read_in_order(read_one, rotation):
    pdf, turned = pypdfium2.PdfDocument(make_pdf(PARAGRAPHS)), io.BytesIO()
    pdf[0].set_rotation(rotation)
    pdf.save(turned)
    assert read_one("a.pdf", turned.getvalue()).text == ESSAY


@pytest.mark.parametrize("matrix", [b"0 1 -1 0 792 0", b"0 -1 1 0 -200 700", b"-1 0 0 -1 612 792"])
def test_text_drawn_on_its_side_is_read_in_order(read_one, matrix):
    lines = textwrap.wrap(PARAGRAPHS[0], 65) + textwrap.wrap(PARAGRAPHS[2], 65)
    stream = b"\n".join(draw_text(72, 600 - 14 * index, line) for index, line in enumerate(lines))
    assert read_one("a.pdf", draw_pdf([matrix + b" cm " + stream])).text == f"{PARAGRAPHS[0]}\n\n{PARAGRAPHS[2]}"


def test_a_name_block_in_a_pdf_keeps_its_lines(read_one):
    paragraphs = ["Ana Ruiz", "Ms. Lee", "Period 1", "A Later Start", *PARAGRAPHS]
    assert read_one("a.pdf", make_pdf(paragraphs, spacing=2, gap=False)).text == "\n\n".join(paragraphs)


def test_a_title_or_word_count_after_a_full_line_stands_alone(read_one):
    full = "Write to the board, and say whether school should start later."
    first = [(72, 700, full), (252, 686, "A Later Start"), (72, 672, full), (72, 658, "Word count: 12")]
    pages = [first, [(72, 700, "The end.")], [(260, 700, "Works Cited")]]
    pdf = draw_pdf([b"\n".join(draw_text(*line) for line in page) for page in pages])
    assert read_one("a.pdf", pdf).text.split("\n\n") == [text for page in pages for *_, text in page]


def test_a_running_head_in_two_pieces_is_dropped():
    head = [Line("Ruiz", 490, 513, 745, 8, 23), Line("1", 516, 522, 745, 8, 6)]
    assert rebuild([Page([*head, Line("The end.", 72, 130, 700, 8, 20)], 0, 0, 612, 792)]) == "The end."


def test_the_writers_hyphen_stays_and_the_typesetters_goes(read_one):
    start = "The road is dangerous at night, and everyone says it is"
    assert read_one("a.pdf", lines_pdf(f"{start} well-", "known.")).text == f"{start} well-known."
    assert read_one("a.pdf", lines_pdf(f"{start} dan-", "gerous.")).text == f"{start} dangerous."


def test_word_gives_the_essay_as_it_would_be_printed(read_one):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Ruiz 1"
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("Sleep ")
    paragraph.add_run("padding ").font.hidden = True
    paragraph.add_run("more padding ", "Secret")
    paragraph.add_run("never ").font.strike = True
    paragraph.add_run("really ").font.hidden = False
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>hurts</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>helps &amp; heals.</w:t></w:r></w:ins>"))
    document.add_comment(paragraph.runs, "Says who?")
    document.add_table(1, 1).cell(0, 0).text = "Eight hours"
    assert read_one("a.docx", save_docx(document)).text == "Sleep really helps & heals.\n\nEight hours"


def test_odt_gives_the_essay_as_it_would_be_printed(read_one):
    styles = """
        <style:style style:name="Secret"><style:text-properties text:display="none"/></style:style>
        <style:style style:name="T1" style:parent-style-name="Secret"/>
        <style:style style:name="T2"><style:text-properties style:text-line-through-style="solid"/></style:style>"""
    body = (
        "<text:tracked-changes><text:deletion><text:p>hurts</text:p></text:deletion></text:tracked-changes>"
        "<text:h>Rest</text:h><text:p>Sl<text:span>ee</text:span>p<text:s/>"
        '<text:span text:style-name="T1">padding </text:span><text:span text:style-name="T2">never </text:span>'
        "<office:annotation><text:p>Says who?</text:p></office:annotation>helps<text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body>"
        "</text:note><frame><text:p>A box.</text:p></frame> a lot.</text:p><text:p>One<text:line-break/>Two</text:p>"
    )
    text = read_one("a.odt", open_document("text", body, styles)).text
    assert text.split("\n\n") == ["Rest", "Sleep helps a lot.", "A box.", "One", "Two", "A note."]


def test_rtf_gives_the_essay_as_it_would_be_printed(read_one):
    rtf = (
        rb"{\rtf1\ansi{\header Ruiz 1\par}Sleep {\v padding }\strike nev\'e9r \strike0 {\deleted hurts\par}\b"
        rb"{\revised helps}{\*\annotation Says who?} {\field{\*\fldinst{HYPERLINK \"https://example.org\"}}"
        rb"{\fldrslt{\ul Jos\'e9}}}\v x\plain .\par{\listtext 1.\tab}\u-10179?\u-8704?\par\trowd a\cell b\cell\row}"
    )
    assert read_one("a.rtf", rtf).text.split("\n\n") == ["Sleep helps José.", "\U0001f600", "a", "b"]


def test_a_web_page_gives_what_its_reader_sees(read_one):
    html = (
        b"<html><style>p {}</style><div title=header><p>Ruiz 1</div><p>Sleep <del>hurts</del><ins>helps</ins>"
        b'<span style="DISPLAY: none"><span>padding</span> more</span><!-- Says who? -->&nbsp;&amp;\nheals.'
        b'<p hidden>Gone<p><span style="text-decoration: line-through;">No</span>Yes<ul><li>One<li>Two</ul>'
    )
    assert read_one("a.html", html).text.split("\n\n") == ["Sleep helps & heals.", "Yes", "One", "Two"]


@pytest.mark.parametrize("name", ["oneilzoë_LATE_12_text.html", "renamed.html"])
def test_canvas_heading_names_the_student_and_is_not_judged(read_one, name):
    document = read_one(name, make_html(PARAGRAPHS, "Unit 2: Sleep: Zoë O'Neil"))
    assert (document.text, document.student) == (ESSAY, "Zoë O'Neil")


def test_a_students_own_heading_stays(read_one):
    document = read_one("a.html", b"<html><body><h1>Sleep: A Plea</h1><div>We are tired.</div>")
    assert (document.text, document.student) == ("Sleep: A Plea\n\nWe are tired.", "")


def test_markdown_keeps_the_lines_of_a_name_block(read_one):
    source = "Ana Ruiz\nPeriod 3\n\n# Sleep\n\n> 2 < 3 & `so` on\n\n- One\n- Two\0 ![a bed](bed.png)\n\n---\n"
    text = read_one("a.md", source.encode()).text
    assert text.split("\n\n") == ["Ana Ruiz", "Period 3", "Sleep", "2 < 3 & so on", "One", "Two"]


def test_a_pdf_loses_its_bullets_as_other_formats_do(read_one):
    assert read_one("a.pdf", lines_pdf("\u2022 One", "\u2022 Two")).text == "One\n\nTwo"


ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
BOMB = f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]><a>&e10;</a>'
REFUSED = [
    ("a.odt", open_document("text", "", manifest="<manifest:encryption-data/>"), "without the password"),
    ("a.odt", open_document("text", " " * limits.MAX_XML_BYTES), "longer than"),
    ("a.odt", make_zip({"META-INF/manifest.xml": "", "content.xml": BOMB}), "damaged"),
    ("a.odt", open_document("spreadsheet", ""), "not the kind of file"),
    ("a.odt", make_odt([]), "no essay text"),
    ("a.rtf", rb"{\rtf1{\pict\pngblip 89504e47}}", "typed file"),
    ("a.doc", b'<?xml version="1.0"?><w:wordDocument/>', "not the kind of file"),
    ("a.docx", make_zip({"Index/Document.iwa": b""}), "Apple Pages"),
    ("a.html", b'<p><img src="page1.jpg"></p>', "typed file"),
    ("bo_7_text.html", make_html([], "Essay: Bo Li"), "no essay text"),
    ("bo_7_text.html", make_html(["https://example.org/d/1"], "Essay: Bo Li"), "is a link"),
    ("bo_7_link.html", b'<html><meta http-equiv="Refresh" content="0; url=https://example.org">Bo', "is a link"),
    ("a.numbers", b"x", "Export it to Excel"),
    ("a.txt", b"", "empty"),
    ("a.txt", " \n\u200b\n".encode(), "no essay text"),
    ("a.txt", bytes(range(256)), "not text"),
    ("a.rtf", b"{\\rtf1 The file stops in the mid", "damaged"),
    ("a.txt", b"word " * (limits.MAX_WORDS + 1), "20,000 words"),
    ("a.txt", b"x" * (limits.MAX_CHARACTERS + 1), "200,000 characters"),
    ("a.docx", make_docx([]), "no essay text"),
    ("a.docx", make_docx(PARAGRAPHS)[:2000], "damaged"),
    ("a.docx", make_zip({"word/document.xml": b" " * (limits.MAX_XML_BYTES + 1)}), "longer than"),
    ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
    ("a.pdf", make_pdf([]), "no text layer"),
    (
        "a.pdf",
        draw_pdf([FULL_PAGE_PICTURE + draw_text(72, 100, "Scanned with a phone")]),
        "Page 1 of this PDF is a scan",
    ),
    ("a.pdf", draw_pdf([draw_text(72, 700, "A typed page."), FULL_PAGE_PICTURE]), "Page 2 of this PDF is a scan"),
    ("a.pdf", draw_pdf([b""] * (limits.MAX_PDF_PAGES + 1)), "100 pages"),
    ("a.pages", b"x", "export to Word or PDF"),
    ("a.doc", b"\xd0\xcf\x11\xe0 and no more", "damaged"),
    ("a.HEIC", b"x", "typed file"),
    ("a.xlsx", b"x", "damaged"),
    ("a.csv", make_zip({"xl/workbook.xml": b""}), "damaged"),
    ("a", b"x", "kind of file"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=[f"{row[0]} {row[2]}" for row in REFUSED])
def test_a_refusal_names_its_cause(read_one, name, content, cause):
    assert cause in read_one(name, content).reason


def test_the_size_limits_are_exact(read_one):
    assert len(read_one("a.txt", b"word " * limits.MAX_WORDS).text.split()) == limits.MAX_WORDS
    assert "50 MB" in read_one("a.pdf", bytes(limits.MAX_FILE_BYTES + 1)).reason


def test_short_lines_are_not_taken_for_wrapping():
    lines = ["Ana Ruiz", "Why our school day should begin an hour later", "We are tired.", "We learn less."]
    assert tidy("\n".join(lines)) == "\n\n".join(lines)


def test_invisible_characters_and_ligatures_are_resolved():
    assert read_text("A \ufb01ne op\xadtion,\xa0 I\u200b think.".encode()) == "A fine option, I think."


@quick
@given(st.text(st.characters() | st.sampled_from(" \n\r\t\x00\xad\u0301\ud800e.")))
def test_any_text_comes_out_in_normal_form(text):
    result = tidy(text)
    assert unicodedata.is_normalized("NFC", result)
    assert not {unicodedata.category(character) for character in result.replace("\n\n", "")} & {"Cc", "Cs"}
    assert not result or all(paragraph and paragraph == paragraph.strip() for paragraph in result.split("\n\n"))


letters = st.characters(categories=["L", "N", "P", "S"], exclude_characters="\ufffd") | st.sampled_from(" \\{}<&")


@quick
@given(st.lists(st.text(letters, max_size=30).map("Say {}.".format), min_size=1, max_size=4))
def test_markup_formats_agree_on_any_text(reader, paragraphs):
    page = codecs.BOM_UTF8 + make_html(paragraphs)  # a few odd characters do not tell an encoding
    for name, content in {"a.odt": make_odt(paragraphs), "a.rtf": make_rtf(paragraphs), "a.html": page}.items():
        assert next(reader.read(name, content)).text == join_paragraphs(paragraphs)


@quick
@given(st.sampled_from(list(SAME_ESSAY)), st.integers(0, 10**6), st.binary(max_size=20))
def test_a_damaged_file_gives_text_or_a_reason(reader, name, place, noise):
    content = SAME_ESSAY[name]
    place %= len(content)
    [document] = reader.read(name, content[:place] + noise + content[place + 10 :])
    assert bool(document.text) != bool(document.reason)


def test_markdown_keeps_words_that_only_look_like_markup(read_one):
    words = "1984. That was the year. He said <Hello there> and <title> to me."
    assert read_one("a.md", f"{words}<!-- Why? --> **So** <u>what</u>?".encode()).text == f"{words} So what?"


def test_words_crossed_out_twice_are_left_out(read_one):
    document = docx.Document()
    paragraph = document.add_paragraph("Sleep ")
    paragraph.add_run("never ").font.double_strike = True
    paragraph.add_run("helps.")
    assert read_one("a.docx", save_docx(document)).text == "Sleep helps."
