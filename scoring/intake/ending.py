"""What follows an essay and is not part of it: a signature, a word count, a list of sources."""

import re

from scoring.intake.heading import identifies, reads_as_prose

_COUNT = r"(?:about |approx\.? |~)?\d[\d,]{1,5}"
_WORD_COUNT = re.compile(
    rf"\W{{0,3}}(?:(?:(?:total|final) )?(?:word ?count|words|wc)(?: is)?\W{{0,3}}{_COUNT}(?: words)?\W{{0,3}}"
    rf"|(?:total\W{{1,2}})?{_COUNT} words(?: total)?[)\]]?)",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:(?:yours )?(?:s[ie]n?[cs]{1,2}[a-z]{1,5}ly|truly|faithfully|respectfully)(?: yours)?"
    r"|(?:(?:best|kind|warm) )?regards|best(?: wishes)?|thanks|thank you|from|love|signed"
    r"|your (?:\w+ )?(?:student|friend|classmate))\b[,:.;]? ?",
    re.IGNORECASE,
)
_SIGNATURE_LINES, _CLOSING_WITHIN = 3, 8
_SOURCES = re.compile(
    r"\W{0,3}(?:works? (?:[cs]ited|consulted)(?: page)?|(?:annotated )?bibliography|reference list|references?"
    r"|sources?(?: cited| used)?|citations?)(?:\W{0,3}$|: )",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r"https?://|www\.|\bdoi\b|\w\.(?:com|org|edu|gov|net)\b|\bet al\b|\bpp?\. ?\d|\bn\.[dp]\."
    r"|\((?:1[5-9]|20)\d\d[a-z]?(?:, [^()]{1,20})?\)\.|[.,] (?:1[5-9]|20)\d\d[.,]?$|\b(?:Print|Web)\."
    r"|^\W{0,3}[A-Z][\w'\u2019-]{1,30}, [A-Z][\w-]{0,20}(?: [A-Z]\w{0,20})?(?:\.|, and )"
)
_APA_START = re.compile(r"[^()]{1,150}\. \((?:\d{4}|n\.d\.)[^()]{0,20}\)\. ")
_ENTRY_WORDS, _BRIEF_WORDS = 70, 15


def is_word_count(line: str) -> bool:
    return _WORD_COUNT.fullmatch(line) is not None


def signature(lines: list[str]) -> set[int]:
    """The places of the name and class under "Sincerely,", or of one line that holds both."""
    for place in range(max(1, len(lines) - _CLOSING_WITHIN), len(lines)):
        if not (closing := _CLOSING.match(lines[place])):
            continue
        beside = lines[place][closing.end() :]
        if beside and not ("," in closing[0] and identifies(beside.rstrip("."))):
            continue
        signed = {place} if beside else set()
        for below in range(place + 1, min(len(lines), place + 1 + _SIGNATURE_LINES)):
            if _CLOSING.match(lines[below]) or not identifies(lines[below].rstrip(".")):
                break
            signed.add(below)
        if signed:
            return signed
    return set()


def references(lines: list[str]) -> set[int]:
    """The places of each heading such as "Works Cited" and of the entries under it. Prose ends the list."""
    found: set[int] = set()
    start = None  # of what is not yet added, while a list is open
    for place, line in enumerate(lines):
        if heading := _SOURCES.match(line):
            # "Sources" may also head a part of the essay, so the first entry has to bear it out.
            beside = line[heading.end() :]
            first = beside or "".join(lines[place + 1 : place + 2])
            start = None
            is_plain_heading = not beside and "source" not in heading[0].lower()
            if _is_entry(first) or (is_plain_heading and _is_brief(first) and not reads_as_prose(first)):
                start = place + (1 if beside else 2)
                found.update(range(place, min(start, len(lines))))
        elif start is not None and _is_entry(line):
            # Brief lines count only between entries: after the last one, they are the essay's footnotes.
            found.update(range(start, place + 1))
            start = place + 1
        elif not _is_brief(line):
            start = None
    return found


def _is_brief(line: str) -> bool:
    """Such as "My notes from class.", or the end of an entry that a hanging indent cut off."""
    return len(line.split()) <= _BRIEF_WORDS


def _is_entry(line: str) -> bool:
    words = line.split()
    if reads_as_prose(line) and not _APA_START.match(line):  # APA's titles are unquoted sentences
        return False
    if len(words) <= _ENTRY_WORDS and _CITATION.search(line):
        return True
    capitals = sum(not word.islower() for word in words[1:])  # titles have many, and prose few
    return len(words) <= _ENTRY_WORDS and not line.isupper() and 2 * capitals >= len(words) - 1
