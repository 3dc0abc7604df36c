"""Sentences as the student punctuated them, and where to cut one that is too long to quote."""

import re
from collections.abc import Iterable, Iterator

from ml.feedback.advice import Stretch

# A sentence a little over the limit is better shown whole than cut.
SHORTEST_CUT, QUOTE_WORDS, WHOLE_SENTENCE = 12, 25, 30

WORD = re.compile(r"\S+")
STOPPED = re.compile(r"""[.!?…][\s"”'\u2019)]*$""")
UNSPACED_STOP = re.compile(r"(?<=[a-z]{2})(?<!Mrs)[.!?]+(?=[A-Z][a-z ])")
LEADS_ON = frozenset(
    "a an the my your his her its our their this that and or but so because if when as of to in on at by for with from"
    " is are was were be have has had will would can could may might must should not i we they he she who which"
    " do does did don't doesn't didn't can't couldn't won't wouldn't".split()
)


def as_punctuated(text: str, parsed: Iterable[Stretch]) -> list[Stretch]:
    """The parser divides run-ons and misses a stop with no space after it. A student would not know its sentences."""
    joined: list[Stretch] = []
    for start, end in parsed:
        if joined and not STOPPED.search(text, *joined[-1]) and "\n" not in text[joined[-1][1] : start]:
            start = joined.pop()[0]
        joined.append((start, end))
    return [part for sentence in joined for part in _divided(text, sentence)]


def _divided(text: str, sentence: Stretch) -> Iterator[Stretch]:
    start, end = sentence
    for stop in UNSPACED_STOP.finditer(text, start, end):
        yield start, stop.end()
        start = stop.end()
    yield start, end


def clipped(text: str, stretch: Stretch) -> Stretch:
    """The stretch without the space around it. A long one is cut at a comma, or else not on a word such as "the"."""
    words = list(WORD.finditer(text, *stretch))
    words = [word for word in words if word[0].strip(",;:")] or words
    if len(words) <= WHOLE_SENTENCE:
        return words[0].start(), words[-1].end()
    endings = words[SHORTEST_CUT - 1 : QUOTE_WORDS][::-1]
    if pause := next((word for word in endings if word[0][:-1].isalpha() and word[0][-1] in ",;:"), None):
        return words[0].start(), pause.end() - 1
    last = next((word for word in endings if word[0].lower() not in LEADS_ON), endings[0])
    return words[0].start(), last.end()
