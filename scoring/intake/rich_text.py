"""RTF, through striprtf, after taking out what that library would show and a word processor would not."""

import re

from striprtf.striprtf import destinations, remove_pict_groups, rtf_to_text, specialchars

from scoring.intake.documents import Unreadable
from scoring.intake.formats import DAMAGED, PICTURES_ONLY
from scoring.intake.normalise import join_paragraphs

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_UNSEEN = {"v", "deleted", "strike", "striked"}
_SKIPPED = (destinations - {"fonttbl", "field", "fldrslt"}) | {"listtext", "pntext"}
_PARAGRAPH_ENDS = ("par", "cell", "nestcell")
_NEEDED = {*specialchars, "u", "uc", "ansicpg", "fonttbl", "deff", "f", "fcharset"}  # to decode the characters


def read_rtf(content: bytes) -> str:
    shown = _shown(remove_pict_groups(content.decode("cp1252", "replace")))
    text = rtf_to_text(shown, errors="replace")
    # Characters above U+FFFF arrive in two halves.
    text = join_paragraphs(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").splitlines())
    if not text and b"\\pict" in content:
        raise Unreadable(PICTURES_ONLY)
    return text


def _shown(rtf: str) -> str:
    """Without deleted, hidden and crossed-out text. Pictures and formatting go too: the library is slow on them."""
    kept: list[str] = []
    groups: list[frozenset[str]] = []  # why text is unseen in each enclosing group
    unseen: frozenset[str] = frozenset()
    for match in _TOKEN.finditer(rtf):
        token, word = match[0], match[1]
        skipping = "skipped" in unseen
        if token == "{":
            groups.append(unseen)
        elif token == "}":
            unseen = groups.pop()
            if not groups:
                return "".join(kept) + token
            skipping = "skipped" in unseen
        elif skipping:
            continue
        elif token == "\\*" or word in _SKIPPED:
            unseen |= {"skipped"}
            continue
        elif word in _UNSEEN:
            unseen = unseen - {word} if match[2] == "0" else unseen | {word}
        elif word == "plain":
            unseen = frozenset()
        elif word in _PARAGRAPH_ENDS or token in ("\\\n", "\\\r"):
            kept.append("" if "deleted" in unseen else "\\par ")
            continue
        elif unseen and (word is None or word == "u" or word in specialchars):
            continue
        if not skipping and (word is None or word in _NEEDED):
            # A control word must not run into the text that comes to follow it.
            kept.append(f"{token.rstrip()} " if word else token)
    raise Unreadable(DAMAGED)  # cut short, so the end of the essay may be missing
