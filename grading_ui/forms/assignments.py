from typing import Any

from django import forms
from django.db.models import QuerySet

from grading_ui.forms.base import ProseField
from ml.suggestion import Scale
from scoring.models import Assignment, SchoolClass


class AssignmentForm(forms.ModelForm):
    task = ProseField(4, max_length=20_000, help_text="What the students were asked to write.")
    passage = ProseField(4, max_length=200_000, label="Passage (optional)", help_text="The text they read, if any.")
    grade = forms.TypedChoiceField(choices=[(n, f"Grade {n}") for n in range(4, 13)], coerce=int, initial=8)
    low = forms.FloatField(label="Lowest mark", initial=1)
    high = forms.FloatField(label="Highest mark", initial=6)
    step = forms.FloatField(label="In steps of", initial=1)
    also = forms.ModelMultipleChoiceField(
        SchoolClass.objects.none(), required=False, label="Also set it to", widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Assignment
        fields = ["title", "task", "passage", "kind", "grade"]
        labels = {"kind": "Kind of writing"}

    def __init__(self, data: Any, other_classes: QuerySet[SchoolClass] | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        if other_classes:
            self.fields["also"].queryset = other_classes  # type: ignore[attr-defined]
        else:
            del self.fields["also"]

    def clean(self) -> None:
        ends = [self.cleaned_data.get(name) for name in ("low", "high", "step")]
        if None not in ends:
            try:
                self.cleaned_data["scale"] = Scale(*ends)  # type: ignore[arg-type]
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error
