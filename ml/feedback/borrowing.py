"""How near some words are to the task or passage. A slip or a swapped word hides a copy from the analysis."""

import re
from functools import lru_cache

RUN = 3
# Words that begin with the same five letters count as one, which covers most endings and many misspellings.
STEM = 5
WORD = re.compile(r"[^\W_]+")


def _stems(text: str) -> list[str]:
    return [word[:STEM] for word in WORD.findall(text.casefold())]


def _runs(stems: list[str]) -> list[tuple[str, ...]]:
    return [tuple(stems[at : at + RUN]) for at in range(len(stems) - RUN + 1)]


@lru_cache(maxsize=8)
def _index(source: str) -> tuple[frozenset[str], frozenset[tuple[str, ...]]]:
    stems = _stems(source)
    return frozenset(stems), frozenset(_runs(stems))


def echo(words: str, source: str) -> float:
    """The share of the words that stand in a short run that the source has too."""
    stems, known = _stems(words), _index(source)[1]
    echoed = {at + step for at, run in enumerate(_runs(stems)) if run in known for step in range(RUN)}
    return len(echoed) / max(1, len(stems))


def shared_terms(words: str, source: str) -> int:
    """How many of the longer words the source has too: a sign that they are about it."""
    return len({stem for stem in _stems(words) if len(stem) == STEM} & _index(source)[0])
