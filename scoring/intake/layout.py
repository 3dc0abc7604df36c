"""Paragraphs from the lines on a page. A PDF keeps only positions, so gaps, indents and short lines have to tell."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from scoring.intake.ending import is_word_count
from scoring.intake.normalise import ends_sentence, join_paragraphs, line_joint, runs_on

_MARGIN = 72  # points; headers and footers stand within this of the edge
_PAGE_NUMBER = re.compile(r"\W*(page|pg|p)?\W*\d{1,3}(\s*(of|/)\s*\d{1,3})?\W*(p ?a ?g ?e)?", re.IGNORECASE)
_BROWSER_STAMP = re.compile(r"^\d+/\d+/\d+,? \d+:\d\d\b|://\S+ \d+/\d+$")
_LIST_ITEM = re.compile(r"(\d{1,2}[.)]|[^\w\s]) ")
_BULLET = re.compile("^[\u2022\u25aa\u25cb\u25cf\u25e6\uf000-\uf0ff] ")  # other formats keep it out of the text
_SPLIT_WORD = re.compile(r"\b([^\W\d]+)-\n([^\W\d]+)")


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float  # grows up the page
    height: float
    first_word_width: float
    page: int = 0


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    left: float
    bottom: float
    right: float
    top: float


def rebuild(pages: list[Page]) -> str:
    lines = _body(pages)
    if not lines:
        return ""
    measure = max(line.right - line.left for line in lines)
    edge = max(line.right for line in lines)
    # Lines broken in mid-sentence show the spacing inside a paragraph.
    gaps = [(a.baseline - b.baseline, runs_on(a.text, b.text)) for a, b in pairwise(lines) if a.baseline > b.baseline]
    inside = [gap for gap, broken in gaps if broken] or [gap for gap, _ in gaps] or [0.0]
    spacing = median_low(inside)
    middle = edge - measure / 2
    # With no full line to show the right margin, the longest line would pass for one.
    if measure < 0.3 * (pages[0].right - pages[0].left):
        measure = edge = float("inf")

    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        if _starts_paragraph(line, following, spacing, edge=min(edge, line.left + measure), middle=middle):
            joint = "\n\n"
        else:
            joint = line_joint(line.text) or ("\n" if re.search(r"[^\W\d]-$", line.text) else "")
        pieces += [joint, following.text]
    paragraphs = _mend_split_words("".join(pieces)).split("\n\n")
    return join_paragraphs(_BULLET.sub("", paragraph.replace("\n", "")) for paragraph in paragraphs)


def _starts_paragraph(line: Line, following: Line, spacing: float, edge: float, middle: float) -> bool:
    gap = line.baseline - following.baseline
    if _is_level(line, following):
        return False  # one printed line, which PDFium cut at a raised or lowered character
    room = edge - line.right
    short = room > following.first_word_width + 0.6 * line.height
    indented = line.height * 0.6 < following.left - line.left < line.height * 8 and not _LIST_ITEM.match(line.text)
    far_in = following.left - line.left >= line.height * 8
    centred = far_in and abs((following.left + following.right) / 2 - middle) < 2 * line.height
    counted = following.text[:1].isupper() and is_word_count(following.text)
    set_apart = indented or centred or counted or gap > 1.15 * spacing
    if runs_on(line.text, following.text):
        # Weak writers end paragraphs with no stop and start them with no capital, but it takes two signs to say so.
        return short and (set_apart or room > line.right - line.left)
    return short or set_apart


def _is_level(line: Line, following: Line) -> bool:
    return line.page == following.page and abs(line.baseline - following.baseline) < line.height / 2


def _body(pages: list[Page]) -> list[Line]:
    """The lines without page numbers, running heads and footers."""
    pages = [_with_whole_margins(page) for page in pages]
    repeats = Counter(key for page in pages for key in {_place(line) for line in page.lines})
    body = []
    for number, page in enumerate(pages, 1):
        heights = [line.baseline for line in page.lines]
        outermost = (min(heights, default=0), max(heights, default=0))
        for line in page.lines:
            in_margin = _in_margin(line, page)
            repeated = repeats[_place(line)] >= max(2, len(pages) - 1)
            numbered = re.fullmatch(rf"([A-Z]\S* ){{1,3}}{number}", line.text)  # "Lopez 2"
            if in_margin and (repeated or numbered or _BROWSER_STAMP.search(line.text)):
                continue
            if (in_margin or line.baseline in outermost) and _is_page_number(line.text):
                continue
            body.append(replace(line, page=number))
    return body


def _in_margin(line: Line, page: Page) -> bool:
    return min(page.top - line.baseline, line.baseline - page.bottom) < _MARGIN


def _with_whole_margins(page: Page) -> Page:
    """On a nearly empty page, PDFium may cut a running head in two: "Lopez" and "2"."""
    lines = page.lines[:1]
    for line in page.lines[1:]:
        last = lines[-1]
        if _in_margin(line, page) and _is_level(last, line) and abs(line.left - last.right) < line.height:
            lines[-1] = replace(last, text=f"{last.text} {line.text}", right=line.right)
        else:
            lines.append(line)
    return replace(page, lines=lines)


def _is_page_number(text: str) -> bool:
    # "18." alone on a line is the end of a sentence.
    return len(text) < 30 and not ends_sentence(text) and _PAGE_NUMBER.fullmatch(text) is not None


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", line.text), round(line.baseline)


def _mend_split_words(text: str) -> str:
    """Drop a line-end hyphen that the typesetter added ("dan-gerous"), but not the writer's ("well-known")."""
    whole = re.sub(_SPLIT_WORD, " ", text).lower()
    words = set(re.findall(r"\w+", whole))
    compounds = set(re.findall(r"\b(?=(\w+-\w+))", whole))
    splits = [(head + tail).lower() for head, tail in _SPLIT_WORD.findall(text)]
    # Word processors split no words unless asked to, so look for signs that this one did.
    hyphenated = any(word in words for word in splits) or len(splits) > max(2, len(compounds))

    def mend(match: re.Match[str]) -> str:
        head, tail = match.groups()
        added = hyphenated and tail.islower() and f"{head}-{tail}".lower() not in compounds
        return head + tail if added else f"{head}-{tail}"

    return _SPLIT_WORD.sub(mend, text)
