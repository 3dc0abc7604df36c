"""Plain text: decoding it, and finding its paragraphs."""

from itertools import pairwise

from charset_normalizer import from_bytes

from scoring.intake.documents import Unreadable
from scoring.intake.normalise import ends_sentence, join_paragraphs, line_joint, runs_on, visible

_WRAP_WIDTHS = range(30, 161)


def decode(content: bytes) -> str:
    # Left to choose freely, the library takes short Western text for cp1250 and changes students' names.
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise Unreadable("This file is not text in an encoding that can be read. Save it as UTF-8 and try again.")
    return str(match)


def read_text(content: bytes) -> str:
    """The text in normal form, which is "" for a blank file."""
    return tidy(decode(content))


def tidy(text: str) -> str:
    """Each line is a paragraph, unless the text was wrapped at a fixed width."""
    lines = [line.rstrip() for line in visible(text).strip("\r\n").splitlines()]
    # A wrapper cannot break a long address, so a line of one word says nothing about the width.
    width = max((len(line) for line in lines if " " in line.lstrip()), default=0)
    if len(lines) > 10 and not any(line and following for line, following in pairwise(lines)):
        single_spaced = [line for before, line in pairwise(["", *lines]) if line or not before]
        if _is_wrapped(single_spaced, width):
            lines = single_spaced
    return join_paragraphs(_unwrap(lines, width) if _is_wrapped(lines, width) else lines)


def _is_wrapped(lines: list[str], width: int) -> bool:
    if width not in _WRAP_WIDTHS:
        return False
    full = [pair for pair in pairwise(lines) if _is_full(*pair, width)]
    broken = [(line, following) for line, following in full if not ends_sentence(line)]
    return 2 * len(broken) >= len(full) and (len(broken) >= 3 or any(runs_on(*pair) for pair in broken))


def _is_full(line: str, following: str, width: int) -> bool:
    return bool(line and following) and len(line) + 1 + len(following.split()[0]) > width


def _unwrap(lines: list[str], width: int) -> list[str]:
    # Where blank lines or indents mark the paragraphs, a ragged right edge need not.
    margin = min(_indent(line) for line in lines if line)
    marked = sum(not line or _indent(line) > margin for line in lines[1:]) > 1
    pieces = [lines[0]]
    for line, following in pairwise(lines):
        full = _is_full(line, following, width) or (marked and len(line) > 0.75 * width)
        same = line and following and ((runs_on(line, following) and len(line) > width / 2) or full)
        if _indent(following) > margin and not (full and runs_on(line, following)):
            same = False
        pieces += [line_joint(line) if same else "\n", following.lstrip()]
    return "".join(pieces).split("\n")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
