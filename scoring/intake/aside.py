"""Which paragraphs of a document are the student's essay, and which are set aside and have no part in its mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from scoring.intake.ending import is_word_count, references, signature
from scoring.intake.heading import MAX_LINES, heading_length, identifies, is_heading_line
from scoring.intake.pasted import Task, is_labelled


@dataclass(frozen=True)
class Split:
    text: str  # what is judged, in normal form
    set_aside: list[str]  # the other paragraphs, in order
    places: list[int]  # where those stand among all the paragraphs

    @classmethod
    def of(cls, paragraphs: Sequence[str], places: Iterable[int]) -> Self:
        """Places that name no paragraph are ignored."""
        aside = set(places).intersection(range(len(paragraphs)))
        text = "\n\n".join(paragraph for place, paragraph in enumerate(paragraphs) if place not in aside)
        return cls(text, [paragraphs[place] for place in sorted(aside)], sorted(aside))

    @property
    def paragraphs(self) -> list[str]:
        """The whole document, put together again."""
        aside = dict(zip(self.places, self.set_aside, strict=True))
        judged = _paragraphs(self.text)
        rest = iter(judged)
        return [aside[place] if place in aside else next(rest) for place in range(len(aside) + len(judged))]

    @property
    def heading(self) -> list[str]:
        """The name block and title: what stands above the essay, without a pasted task."""
        above = [line for index, line in enumerate(self.set_aside) if self.places[index : index + 1] == [index]]
        cited = references(above)
        lines = (line for index, line in enumerate(above) if index not in cited and not is_word_count(line))
        return [line for line in lines if identifies(line) or (is_heading_line(line) and not is_labelled(line))]


def split_essay(text: str, task: str = "") -> Split:
    paragraphs = _paragraphs(text)
    aside = references(paragraphs) | {place for place, line in enumerate(paragraphs) if is_word_count(line)}

    def kept() -> list[int]:
        return [place for place in range(len(paragraphs)) if place not in aside]

    def lines(places: list[int]) -> list[str]:
        return [paragraphs[place] for place in places]

    if not kept():
        return Split.of(paragraphs, [])
    body = kept()
    aside |= {body[index] for index in signature(lines(body))}

    # The name block may stand above the task, below it, or on both sides.
    body, asked = kept(), Task(task)
    pasted = {place for place in body if asked.holds(paragraphs[place])}
    own = [place for place in body if place not in pasted]
    top = lines(own[: MAX_LINES + 1])
    if pasted and len(own) <= MAX_LINES and own and own[-1] < max(pasted):
        top.append(paragraphs[max(pasted)])  # so that a last line above the task is not taken for the essay
    heading = own[: heading_length(top)]
    aside.update(heading)
    # With no essay below it, the task is what was handed in, and is flagged as copied.
    if len(own) > len(heading):
        aside.update(takewhile(pasted.__contains__, kept()))
    return Split.of(paragraphs, aside)


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
