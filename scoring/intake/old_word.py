"""DOC, through office-oxide, which accepts tracked changes and leaves out hidden text."""

from collections.abc import Iterator
from typing import Any

import office_oxide

from scoring.intake.documents import Unreadable
from scoring.intake.formats import DAMAGED, PASSWORD, PICTURES_ONLY
from scoring.intake.normalise import join_paragraphs

_INLINE = ("text", "footnote_ref", "endnote_ref")
_CHILDREN = ("elements", "content", "items", "nested", "rows", "cells")  # not "header" or "footer"


def read_doc(content: bytes) -> str:
    try:
        sections = office_oxide.Document.from_bytes(content, "doc").to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        raise Unreadable(PASSWORD if "password" in str(error) else DAMAGED) from error
    text = join_paragraphs("".join(_pieces(sections)).splitlines())
    if not text and any(element["type"] == "image" for section in sections for element in section["elements"]):
        raise Unreadable(PICTURES_ONLY)
    return text


def _pieces(node: Any) -> Iterator[str]:
    """The library's own plain text would add comments, headers and footers."""
    if isinstance(node, list):
        for child in node:
            yield from _pieces(child)
    elif node.get("type") in _INLINE:
        yield "" if node.get("strikethrough") else node.get("text", "")
    elif node.get("marker") != "comment":
        yield "\n"
        for name in _CHILDREN:
            yield from _pieces(node.get(name) or [])
