"""What punctuation and capitals alone say about a text. Light enough for the web process to import."""

import re

import numpy as np

MARKS = str.maketrans("\u2018\u2019\u02bc\u00b4`\u201c\u201d\u00a8", "'''''\"\"\"")
# A quotation stays on one line and is of bounded length, so one stray mark cannot hide the rest of an essay.
QUOTATION = re.compile(r"""(?<!\w)"[^"\n]{1,800}"|(?<![\w'])'{1,2}\w[^\n"]{0,300}?'(?!\w)""")
# Links, addresses, and placeholders such as Generic_Name and @PERSON1.
NOT_PROSE = re.compile(r"(?<!\S)\S*?(?:://|www\.|[@#_]|\.(?:com|org|net|edu|gov|txt|pdf|docx)\b)\S*")
NEARBY, MOSTLY = 12, 0.6  # words to each side, and a share of them


def straighten(text: str) -> str:
    """Make every apostrophe and quotation mark a straight one. Offsets are kept."""
    return text if text.isascii() else text.translate(MARKS)


def mask(text: str, pattern: re.Pattern[str]) -> bytearray:
    """1 for each character that lies in a match."""
    marked = bytearray(len(text))
    for match in pattern.finditer(text):
        marked[match.start() : match.end()] = b"\1" * len(match[0])
    return marked


def opens_sentence(text: str, start: int) -> bool:
    """Judged by punctuation alone, because the parser also cuts run-on sentences where the writer did not."""
    before = text[max(0, start - 40) : start].rstrip(" \t\xa0\"'(")
    return not before or before[-1] in ".!?\n\r"


def among_capitals(words: list[str]) -> list[bool]:
    """For each word, whether most around it have a capital, so that its own says nothing of names."""
    so_far, places = np.cumsum([0, *(word != word.lower() for word in words)]), np.arange(len(words))
    first, stop = (places - NEARBY).clip(0), (places + NEARBY + 1).clip(max=len(words))
    return list(so_far[stop] - so_far[first] > MOSTLY * (stop - first))
