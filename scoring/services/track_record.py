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
    count: int
    same: int
    in_range: int
    mean_gap: float
    accepted: int  # these matched because the teacher saw them and agreed


def track_record(assignment: Assignment) -> list[Record]:
    """Marks accepted in bulk are left out, since nobody compared them with the essay."""
    criteria, rows = assignment.rubric.judged, defaultdict[int, list[tuple[Any, ...]]](list)
    marks = latest_marks().filter(criterion__in=criteria, forecast__isnull=False, mark__in_bulk=False)
    for criterion, value, origin, forecast in marks.values_list("criterion", "value", "origin", "forecast"):
        rows[criterion].append((value, origin, *(forecast or ())))
    return [
        Record(
            criterion,
            count=len(own),
            same=sum(value == mark for value, _, mark, _, _ in own),
            in_range=sum(low <= value <= high for value, _, _, low, high in own),
            mean_gap=fmean(abs(value - mark) for value, _, mark, _, _ in own),
            accepted=sum(origin == CriterionMark.Origin.ACCEPTED for _, origin, *_ in own),
        )
        for criterion in criteria
        if (own := rows[criterion.pk])
    ]
