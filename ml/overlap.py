"""Passages that classmates' essays share. Light enough for the web process to import."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ml.punctuation import straighten

RUN = 12  # words; classmates on one topic share shorter runs by chance
GIVEN_RUN = 6  # shorter, so that a quotation does not count towards a run with the few stock words around it
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
POWERS = np.cumprod(np.full(RUN, 0x9E3779B97F4A7C15, dtype=np.uint64))
GIVEN = 0  # stands for a run that touches the task or passage

Holders = dict[int, frozenset[int]]


@dataclass(frozen=True)
class Shared:
    text: str  # as the first of the essays has it
    words: int
    essays: tuple[int, ...]  # ids, in rising order


def shared_passages(essays: Mapping[int, str], authors: Mapping[int, int], given: str) -> list[Shared]:
    """Longest first. `authors` gives each essay's author; one that it lacks is taken to be nobody else's."""
    quotable = set(_runs(_words(given), GIVEN_RUN).tolist())
    runs = {id_: _own_runs(_words(essays[id_]), quotable) for id_ in sorted(essays)}
    holders, found = _holders(runs, authors), []
    unreported = set(holders)
    for id_, own in runs.items():
        if stretches := list(_take_stretches(own.tolist(), holders, unreported)):
            words = [word.span() for word in WORD.finditer(straighten(essays[id_]))]
            for first, last, group in stretches:
                text = essays[id_][words[first][0] : words[last + RUN - 1][1]]
                found.append(Shared(text, last - first + RUN, tuple(sorted(group))))
    return sorted(found, key=lambda shared: (-shared.words, shared.essays))


@lru_cache(maxsize=500)
def _words(text: str) -> np.ndarray:
    bare = " ".join(WORD.findall(straighten(text))).casefold().replace("'", "").split()
    return np.fromiter(map(hash, bare), dtype=np.int64).view(np.uint64)


def _runs(words: np.ndarray, length: int) -> np.ndarray:
    """A 64-bit hash of each run of words."""
    return np.correlate(words, POWERS[:length]) if len(words) >= length else words[:0]


def _own_runs(words: np.ndarray, quotable: set[int]) -> np.ndarray:
    runs = _runs(words, RUN)
    for start, run in enumerate(_runs(words, GIVEN_RUN).tolist()):
        if run in quotable:
            runs[max(0, start - RUN + 1) : start + GIVEN_RUN] = GIVEN
    return runs


def _holders(runs: dict[int, np.ndarray], authors: Mapping[int, int]) -> Holders:
    """The essays that hold each run, for the runs that more than one author has."""
    # Most runs occur once. Dropping those here keeps them out of Python's dictionaries, which cost far more memory.
    every = np.concatenate([np.zeros(0, np.uint64), *runs.values()])
    _, places, counts = np.unique(every, return_inverse=True, return_counts=True)
    recurs, offset = (counts[places] > 1) & (every != GIVEN), 0
    ids: dict[int, list[int]] = defaultdict(list)
    for id_, own in runs.items():
        for run in set(own[recurs[offset : offset + len(own)]].tolist()):
            ids[run].append(id_)
        offset += len(own)
    groups = {group: frozenset(group) for group in set(map(tuple, ids.values()))}
    apart = {group for group in groups if len({authors.get(id_, (id_,)) for id_ in group}) > 1}
    return {run: groups[group] for run, held in ids.items() if (group := tuple(held)) in apart}


def _take_stretches(
    runs: list[int], holders: Holders, unreported: set[int]
) -> Iterator[tuple[int, int, frozenset[int]]]:
    """The first and last run of each passage that no earlier essay has reported, and who holds it."""

    def reach(place: int, step: int, group: frozenset[int], seen: set[int]) -> int:
        # A passage goes on through a part that still more essays hold, and stops where it begins to repeat itself.
        while 0 <= place + step < len(runs) and (run := runs[place + step]) in holders and run not in seen:
            if holders[run] is group:
                unreported.discard(run)
            elif not group < holders[run]:
                break
            seen.add(run)
            place += step
        return place

    for place, run in enumerate(runs):
        if run in unreported:
            unreported.remove(run)
            group, seen = holders[run], {run}
            yield reach(place, -1, group, seen), reach(place, 1, group, seen), group
