"""What a teacher lays over an analysis, by offsets into the essay. The analysis itself never changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ml.analysis import Analysis, Note
from ml.context import Context
from ml.discourse.relabelling import Correction, relabel
from ml.variety import notes_for


class Remark(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Overlay:
    corrections: list[Correction] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    edited_notes: list[Remark] = field(default_factory=list)  # one with no text dismisses its note
    spelling: str = ""

    @classmethod
    def of(cls, corrections: Iterable[Any], remarks: Iterable[Any], edited: Iterable[Any], spelling: str) -> Self:
        return cls(
            [Correction(*one) for one in corrections],
            sorted(Remark(*one) for one in remarks if one[2].strip()),
            sorted(Remark(*one) for one in edited),
            spelling,
        )

    def over(self, text: str, found: Analysis, context: Context, word_list: Sequence[str]) -> Analysis:
        listed = {word.casefold() for word in word_list}
        edited = {(one.start, one.end): one.text.strip() for one in self.edited_notes}
        notes: list[Note] = []
        for note in notes_for(text, found.notes, self.spelling, f"{context.task}\n{context.passage}"):
            message = edited.get((note.start, note.end))
            if message:
                notes.append(replace(note, message=message, fix=None))
            elif message is None and not (note.kind == "spelling" and text[note.start : note.end].casefold() in listed):
                notes.append(note)
        return replace(found, spans=relabel(text, found.spans, self.corrections), notes=notes)
