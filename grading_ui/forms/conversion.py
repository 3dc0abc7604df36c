from typing import Any

from django import forms

from ml.scale import LARGEST_MARK, tidy
from scoring.models import Coursework
from scoring.services.gradebooks import totals_to_convert


class ConversionForm(forms.Form):
    """What each mark is worth in the gradebook. It starts in proportion."""

    def __init__(self, data: Any, coursework: Coursework, maximum: float | None, labels: list[str]) -> None:
        super().__init__(data)
        totals, stored = totals_to_convert(coursework.assignment.rubric), coursework.conversion
        if stored and maximum is None:
            maximum = stored.maximum
        self.maximum = None if labels else maximum or totals[-1][0]
        kept = dict(map(tuple, stored.steps)) if stored and stored.maximum == self.maximum else {}
        for place, (total, label) in enumerate(totals):
            if self.maximum is None:
                field: forms.Field = forms.ChoiceField(choices=[("", "Choose"), *((one, one) for one in labels)])
                field.initial = kept.get(total, label)
            else:
                field = forms.FloatField(min_value=-LARGEST_MARK, max_value=LARGEST_MARK)
                field.initial = tidy(kept.get(total, round(total / (totals[-1][0] or 1) * self.maximum, 2)))
            field.label = label
            self.fields[f"step{place}"] = field

    def values(self) -> list[Any]:
        return [self.cleaned_data[name] for name in self.fields]
