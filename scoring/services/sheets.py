"""What a student is shown for one essay, on screen, on paper or in a file. It reads only what was released."""

from dataclasses import dataclass
from functools import cached_property

from ml.analysis import Analysis
from ml.feedback.advice import Advice, Feedback
from scoring.models import Coursework, Criterion, Essay, Mark
from scoring.overlay import Remark
from scoring.services.marks import as_edited, stored_feedback


@dataclass(frozen=True)
class Level:
    criterion: Criterion
    mark: str
    reached: str
    above: str


@dataclass(frozen=True)
class Sheet:
    essay: Essay
    given: Mark
    shows_mark: bool

    @property
    def comment(self) -> str:
        return self.given.comment

    @cached_property
    def feedback(self) -> Feedback:
        return stored_feedback(self.given)

    @property
    def remarks(self) -> list[Remark]:
        return self.given.overlay.remarks

    @property
    def mark(self) -> str | None:
        return self.essay.coursework.assignment.rubric.label(self.given.values) if self.shows_mark else None

    @property
    def out_of(self) -> str:
        return self.essay.coursework.assignment.rubric.out_of

    @property
    def in_gradebook(self) -> str:
        return in_gradebook(self.essay.coursework, self.given) if self.shows_mark else ""

    @cached_property
    def levels(self) -> list[Level]:
        parts = self.essay.coursework.assignment.rubric.parts if self.shows_mark else []
        given = [(one, self.given.values[one.pk]) for one in parts]
        return [Level(one, one.label(value), one.reached(value), one.above(value)) for one, value in given]

    @cached_property
    def found(self) -> Analysis | None:
        return as_edited(self.essay, self.given.analysis, self.given.overlay)


def sheet(essay: Essay) -> Sheet:
    assert essay.release and essay.release.mark
    return Sheet(essay, essay.release.mark, essay.release.shows_mark)


def in_gradebook(coursework: Coursework, mark: Mark) -> str:
    conversion = coursework.conversion
    return conversion.in_words(coursework.assignment.rubric.total(mark.values)) if conversion else ""


def quotation(about: Advice | Remark, text: str) -> str:
    """The student's words that something is about, with an ellipsis where a sentence was cut short."""
    if about.start is None or about.end is None:
        return ""
    quoted, following = text[about.start : about.end], text[about.end : about.end + 1]
    is_cut = isinstance(about, Advice) and following not in ("", "\n") and quoted[-1:] not in '.!?"\u201d'
    return quoted + "…" * is_cut
