"""HTML as its reader sees it: a paragraph for each block, without what is hidden or crossed out."""

import re
from html.parser import HTMLParser

from scoring.intake.documents import Unreadable
from scoring.intake.formats import LINK, PICTURES_ONLY
from scoring.intake.normalise import join_paragraphs

_BLOCKS = set(
    "address article aside blockquote body br caption center dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 header "
    "footer hr li main ol p pre section table td th tr ul".split()
)
_VOID = set("area base br col embed hr img input link meta source track wbr".split())
_LEFT_OUT = set("del s strike script style title template noscript nav svg xml".split())
_UNSEEN_STYLE = re.compile(
    r"display:none|visibility:hidden|mso-hide:all|text-decoration(?:-line)?:[^;]{0,40}line-through"
    r"|mso-element:(?:comment|header|footer)|mso-list:ignore|mso-special-character:comment"
)
# The marks that word processors put in the text for a footnote or a comment.
_NOTE_LINKS = ("#footnote-", "#endnote-", "#sdfootnote", "#sdendnote", "#_ftn", "#_edn", "#_msocom", "#ftnt")

_TOP = 5_000  # characters
_REDIRECT = re.compile(r"<meta[^<>]+refresh[^<>]+url=", re.IGNORECASE)
_FIRST_HEADING = re.compile(r"<body[^<>]*>\s*<h1[^<>]*>(.*?)</h1>", re.DOTALL)
_CANVAS_NAME = re.compile(r"(?:_\d+|anon_\w+)_text\.html$")
_CANVAS_BOX = '<div style="width: 600px; margin: 20px auto;'


def read_page(path: str, html: str) -> tuple[str, str]:
    """A web page's text, and the student's name where Canvas wrapped the page round a typed essay."""
    top, student = html[:_TOP], ""
    if _REDIRECT.search(top):
        raise Unreadable(LINK)
    heading = _FIRST_HEADING.search(top)
    if heading and (_CANVAS_NAME.search(path) or top[heading.end() :].lstrip().startswith(_CANVAS_BOX)):
        _, colon, name = html_text(heading[1]).rpartition(": ")  # "Assignment: Student"
        student, html = name if colon else "", html[heading.end() :]
    text = html_text(html)
    if not text and "<img" in html.lower():
        raise Unreadable(PICTURES_ONLY)
    return text, student


def html_text(html: str) -> str:
    """The text in normal form."""
    return join_paragraphs(html_lines(html).split("\n"))


def html_lines(html: str) -> str:
    """The text as it comes, with a line end on each side of a block."""
    collector = _Collector()
    collector.feed(html)
    collector.close()
    return "".join(collector.pieces)


def _is_unseen(tag: str, attributes: dict[str, str | None]) -> bool:
    return (
        tag in _LEFT_OUT
        or "hidden" in attributes
        or (tag == "a" and (attributes.get("href") or "").startswith(_NOTE_LINKS))
        or (tag == "div" and attributes.get("title") in ("header", "footer"))  # as LibreOffice writes them
        or _UNSEEN_STYLE.search("".join((attributes.get("style") or "").lower().split())) is not None
    )


class _Collector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.open: list[tuple[str, bool]] = []  # each open element, and whether its text is left out
        self.counts: dict[str, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") and self.open and self.open[-1][0] == tag:
            self.handle_endtag(tag)  # their end tags are optional
        if tag in _BLOCKS:
            self._add("\n")
        if tag not in _VOID:
            self.open.append((tag, self._skipping() or _is_unseen(tag, dict(attrs))))
            self.counts[tag] = self.counts.get(tag, 0) + 1

    def handle_endtag(self, tag: str) -> None:
        # An end tag also closes whatever was left open inside it.
        while self.counts.get(tag):
            closed, _ = self.open.pop()
            self.counts[closed] -= 1
            if closed == tag:
                break
        if tag in _BLOCKS:
            self._add("\n")

    def handle_data(self, data: str) -> None:
        self._add(data if self.counts.get("pre") else data.replace("\n", " "))

    def _add(self, text: str) -> None:
        if not self._skipping():
            self.pieces.append(text)

    def _skipping(self) -> bool:
        return bool(self.open) and self.open[-1][1]
