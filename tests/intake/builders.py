"""Real files for tests, made in memory."""

import io
import textwrap
import zipfile
from html import escape

import docx
import openpyxl

LINE_CHARACTERS = 65  # of 12-point Courier between one-inch margins


def make_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            # With ZipInfo's fixed date, the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def make_docx(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return save_docx(document)


def save_docx(document):
    buffer = io.BytesIO()
    document.save(buffer)
    with zipfile.ZipFile(buffer) as package:
        return make_zip({name: package.read(name) for name in package.namelist()})


def make_odt(paragraphs):
    return open_document("text", "".join(f"<text:p>{escape(paragraph)}</text:p>" for paragraph in paragraphs))


def make_ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return open_document("spreadsheet", f'<table:table table:name="Sheet1">{body}</table:table>')


def open_document(kind, body, styles="", manifest=""):
    def spaces(*names):
        return " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)

    content = (
        f"<office:document-content {spaces('office', 'text', 'style', 'table')}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
    )
    return make_zip(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces('manifest')}>{manifest}</manifest:manifest>",
            "content.xml": content,
        }
    )


def make_rtf(paragraphs):
    def escaped(text):
        units = memoryview(text.encode("utf-16")).cast("h")[1:]  # signed, as RTF has them
        return "".join(chr(unit) if 31 < unit < 127 and chr(unit) not in "\\{}" else f"\\u{unit}?" for unit in units)

    body = "".join(f"\\pard {escaped(paragraph)}\\par\n" for paragraph in paragraphs)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Times;}}}}\n{body}}}".encode()


def make_html(paragraphs, canvas_heading=None):
    """With a heading such as "Essay 1: Ana Ruiz", the page is laid out as Canvas saves a typed essay."""
    body = "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    title = escape(canvas_heading or "Untitled")
    if canvas_heading:
        body = f'<h1>{title}</h1>\n<div style="width: 600px; margin: 20px auto; padding: 20px;">{body}</div>'
    head = f'<meta charset="utf-8"><title>{title}</title>'
    return f"<!DOCTYPE html>\n<html><head>{head}</head>\n<body>\n{body}\n</body></html>".encode()


def make_pdf(paragraphs, *, spacing=1, indent=False, gap=True, header=None, footer="{}"):
    """Letter pages of cp1252 text. `header` and `footer` take the page number."""
    pages, y = [[]], 708
    for paragraph in paragraphs:
        for line in textwrap.wrap(paragraph, LINE_CHARACTERS, initial_indent=" " * 5 * indent):
            if y < 76:
                pages.append([])
                y = 708
            pages[-1].append((72 + 7.2 * (len(line) - len(line.lstrip())), y, line.lstrip()))
            y -= 14 * spacing
        y -= 8 * gap
    for number, page in enumerate(pages, 1):
        if page:
            page += [(x, y, text.format(number)) for x, y, text in [(460, 750, header), (300, 40, footer)] if text]
    return draw_pdf([b"\n".join(draw_text(*line) for line in page) for page in pages])


def draw_text(x, y, text):
    return b"BT /F 12 Tf %.1f %.1f Td <%s> Tj ET" % (x, y, text.encode("cp1252").hex().encode())


def draw_pdf(streams):
    """A PDF with one page for each content stream."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(streams)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(streams)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for stream in streams:
        page = b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> "
        objects.append(page + b"/Contents %d 0 R >>" % (len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream))
    pdf, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return pdf + index + b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(pdf))


def make_xlsx(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


def make_word_table(rows):
    document = docx.Document()
    document.add_heading("Our rubric")
    table = document.add_table(len(rows), max(map(len, rows)))
    for cells, row in zip(table.rows, rows, strict=True):
        for cell, text in zip(cells.cells, row, strict=False):
            cell.text = str(text)
    return save_docx(document)
