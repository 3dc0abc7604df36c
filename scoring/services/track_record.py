"""How close suggestions have come, each as it stood before the standard had that essay's mark."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from scoring.models import Assignment, Criterion, CriterionMark
from scoring.services.standards import latest_marks


@dataclass(frozen=True)
class Record:
    criterion: Criterion
    was_hidden: bool  # a suggestion that is shown sways the mark, so only hidden ones are a fair test
    count: int
    same: int
    in_range: int
    mean_gap: float


def track_record(assignment: Assignment) -> list[Record]:
    """Marks accepted in bulk are left out, since nobody compared them with the essay."""
    criteria, rows = assignment.rubric.judged, defaultdict[tuple[int, bool], list[tuple[Any, ...]]](list)
    marks = latest_marks().filter(criterion__in=criteria, forecast__isnull=False, mark__in_bulk=False)
    for criterion, value, origin, forecast in marks.values_list("criterion", "value", "origin", "forecast"):
        rows[criterion, origin == CriterionMark.Origin.UNSEEN].append((value, *(forecast or ())))
    return [
        Record(
            criterion,
            was_hidden,
            count=len(own),
            same=sum(value == mark for value, mark, _, _ in own),
            in_range=sum(low <= value <= high for value, _, low, high in own),
            mean_gap=fmean(abs(value - mark) for value, mark, _, _ in own),
        )
        for was_hidden in (True, False)
        for criterion in criteria
        if (own := rows[criterion.pk, was_hidden])
    ]
