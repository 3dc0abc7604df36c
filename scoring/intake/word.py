"""DOCX, through mammoth, with tracked changes accepted and without comments, headers or footers."""

import io
import posixpath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZipFile

import mammoth

from scoring.intake.documents import Unreadable
from scoring.intake.formats import PICTURES_ONLY
from scoring.intake.limits import check_xml_size
from scoring.intake.text import decode
from scoring.intake.webpage import html_text

# These change no word of the text, and mammoth spends most of its time on them.
_UNUSED = (
    *("word/styles", "word/numbering", "word/theme", "word/settings", "word/webSettings", "word/fontTable"),
    *("word/header", "word/footer", "word/glossary", "docProps/", "customXml/"),
)


def docx_to_html(content: bytes) -> str:
    with ZipFile(io.BytesIO(content)) as package:
        prepared = _prepare(package)
    converted = mammoth.convert_to_html(prepared, convert_image=lambda image: [], include_embedded_style_map=False)
    return str(converted.value)


def read_docx(content: bytes) -> str:
    text = html_text(docx_to_html(content))
    if not text and any(name.startswith("word/media/") for name in ZipFile(io.BytesIO(content)).namelist()):
        raise Unreadable(PICTURES_ONLY)
    return text


def _prepare(package: ZipFile) -> io.BytesIO:
    """A copy of the XML parts, mended where mammoth would show hidden text or skip embedded text."""
    parts = [part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))]
    check_xml_size(package)
    hidden_styles = _hidden_styles(package)
    copy = io.BytesIO()
    with ZipFile(copy, "w") as target:
        for part in parts:
            if part.filename.startswith(_UNUSED):
                continue
            xml = package.read(part)
            if posixpath.basename(part.filename).startswith(("document", "footnotes", "endnotes")):
                root = ElementTree.fromstring(xml)
                _drop_hidden(root, hidden_styles)
                _inline_chunks(root, package, part.filename)
                xml = ElementTree.tostring(root, encoding="utf-8")
            target.writestr(part.filename, xml)
    return copy


def _attribute(element: Element | None, name: str) -> str | None:
    # By local name, because strict and transitional documents use different namespaces.
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.endswith("}" + name)), None)


def _is_on(element: Element, setting: str, default: bool = False) -> bool:
    found = element.find("{*}rPr/{*}" + setting)
    return default if found is None else _attribute(found, "val") not in ("0", "false", "off")


def _hidden_styles(package: ZipFile) -> set[str]:
    xml = package.read("word/styles.xml") if "word/styles.xml" in package.namelist() else b""
    # Styles are most of a document's XML, and seldom hide anything. The zero bytes are UTF-16's.
    if b"vanish" not in xml.replace(b"\0", b""):
        return set()
    styles = ElementTree.fromstring(xml)
    return {name for style in styles if _is_on(style, "vanish") and (name := _attribute(style, "styleId"))}


def _drop_hidden(root: Element, hidden_styles: set[str]) -> None:
    for paragraph in root.findall(".//{*}p"):
        paragraph_style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        for run in paragraph.findall(".//{*}r"):
            styles = {paragraph_style, _attribute(run.find("{*}rPr/{*}rStyle"), "val")}
            if _is_on(run, "vanish", default=bool(styles & hidden_styles)) or _is_on(run, "dstrike"):
                run.clear()


def _inline_chunks(root: Element, package: ZipFile, part: str) -> None:
    """Web editors export an essay as one embedded HTML page: turn it into ordinary paragraphs."""
    folder, name = posixpath.split(part)
    for chunk in root.findall(".//{*}altChunk"):
        links = ElementTree.fromstring(package.read(f"{folder}/_rels/{name}.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == _attribute(chunk, "id"))
        if not target.lower().endswith((".html", ".htm", ".xhtml")):
            raise Unreadable(
                "Part of this document is embedded in a form that cannot be read. "
                "Ask the student to open it in Word and save it again, or for a PDF."
            )
        html = decode(package.read(posixpath.join(folder, target).lstrip("/")))
        w = chunk.tag.removesuffix("altChunk")
        chunk.clear()
        chunk.tag = w + "customXml"  # a wrapper that mammoth looks through
        for paragraph in html_text(html).split("\n\n"):
            SubElement(SubElement(SubElement(chunk, w + "p"), w + "r"), w + "t").text = paragraph
