"""ODT, with tracked changes accepted and without comments or hidden text. Headers and footers are in another part."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from scoring.intake.documents import Unreadable
from scoring.intake.formats import DAMAGED, PASSWORD, PICTURES_ONLY
from scoring.intake.limits import check_xml_size
from scoring.intake.normalise import join_paragraphs

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LEFT_OUT = {
    *(_TEXT + name for name in ("tracked-changes", "note-citation", "number", "hidden-text", "ruby-text", "script")),
    *(f"{_TEXT}{index}-source" for index in ("bibliography", "table-of-content")),  # templates for their entries
    *(_OFFICE + name for name in ("annotation", "binary-data", "forms")),
    *(_SVG + name for name in ("title", "desc")),
}
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": " ", _TEXT + "line-break": "\n"}
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_HIDDEN, _CROSSED_OUT = _TEXT + "display", _STYLE + "text-line-through-style"
_SHOWN = {_HIDDEN: "true", _CROSSED_OUT: "none"}
_MAY_HIDE = (re.compile(rb"text:display=.none"), re.compile(rb"line-through-style=.(?!none)"))

Look = dict[str, str]  # the two properties above, as far as a style sets them


def read_odt(package: ZipFile) -> str:
    check_xml_size(package)
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Unreadable(PASSWORD)
    content = ElementTree.fromstring(package.read("content.xml"))
    body = content.find(f"{_OFFICE}body/{_OFFICE}text")
    if body is None:  # a spreadsheet or slides
        raise Unreadable(DAMAGED)
    styles = package.read("styles.xml") if "styles.xml" in package.namelist() else b""
    # Named styles are most of a document's XML, and seldom hide anything.
    named = [ElementTree.fromstring(styles)] if any(pattern.search(styles) for pattern in _MAY_HIDE) else []
    walk = _Walk(_looks([*named, content]))
    text = join_paragraphs("".join([*walk.pieces(body, _SHOWN), *walk.notes]).split("\n"))
    if not text and any(name.startswith("Pictures/") for name in package.namelist()):
        raise Unreadable(PICTURES_ONLY)
    return text


def _looks(roots: list[Element]) -> dict[str, Look]:
    looks: dict[str, Look] = {}
    for style in (style for root in roots for style in root.iter(_STYLE + "style")):
        own = style.find(_STYLE + "text-properties")
        inherited = looks.get(style.get(_STYLE + "parent-style-name", ""), {})
        properties = {} if own is None else {name: own.attrib[name] for name in _SHOWN if name in own.attrib}
        looks[style.get(_STYLE + "name", "")] = inherited | properties
    return looks


class _Walk:
    """Notes go to the end and a text box after its paragraph, so that neither cuts a sentence."""

    def __init__(self, looks: dict[str, Look]) -> None:
        self.looks = looks
        self.notes: list[str] = []
        self.boxes: list[str] = []

    def pieces(self, element: Element, look: Look, inline: bool = False) -> Iterator[str]:
        if element.tag in _LEFT_OUT or (element.tag == _TEXT + "section" and element.get(_HIDDEN) == "none"):
            return
        look = look | self.looks.get(element.get(_TEXT + "style-name", ""), {})
        paragraph = element.tag in _PARAGRAPHS
        if element.tag == _TEXT + "note-body" or (paragraph and inline):
            boxes, self.boxes = self.boxes, []
            moved = list(self._inside(element, look, paragraph))
            self.boxes = boxes
            (self.boxes if paragraph else self.notes).extend(moved)
        else:
            yield from self._inside(element, look, inline or paragraph)

    def _inside(self, element: Element, look: Look, inline: bool) -> Iterator[str]:
        shown = look[_HIDDEN] != "none" and look[_CROSSED_OUT] == "none"
        if shown:
            yield _SPACES.get(element.tag) or (element.text or "").replace("\n", " ")
        for child in element:
            yield from self.pieces(child, look, inline)
            if shown and child.tail:
                yield child.tail.replace("\n", " ")
        if element.tag in _PARAGRAPHS:
            boxes, self.boxes = self.boxes, []
            yield from ("\n", *boxes)
