from copy import copy
from typing import Any, NamedTuple

from django import forms

from grading_ui.forms.base import typed_scale
from ml.scale import LARGEST_MARK, Scale, tidy
from scoring.intake.limits import MAX_CRITERIA, MAX_LEVELS
from scoring.models import Criterion
from scoring.models.rubrics import JUDGED_BY, as_number

POINTS, PERCENT, LEVELS = "points", "percent", "levels"
LONGEST_LEVEL_NAME, LONGEST_DESCRIPTOR = 60, 2000


class LevelRow(NamedTuple):
    points: str = ""
    label: str = ""
    words: str = ""


def as_initial(criterion: Criterion) -> dict[str, Any]:
    names, words = dict(criterion.levels), dict(criterion.descriptors)
    return {
        "id": criterion.pk,
        "name": criterion.name,
        "trait": criterion.trait,
        "worth": criterion.worth and tidy(criterion.worth),
        "marked_in": LEVELS if criterion.levels else PERCENT if criterion.is_percent else POINTS,
        **{end: tidy(getattr(criterion, end)) for end in ("low", "high")},
        "step": 1 if criterion.levels else tidy(criterion.step),
        "rows": [
            LevelRow(as_number(at), names.get(at, ""), words.get(at, "")) for at in sorted(names | words, reverse=True)
        ],
    }


class CriterionForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(max_length=200, label="Criterion")
    trait = forms.ChoiceField(choices=JUDGED_BY, required=False, label="Suggest a mark from")
    worth = forms.FloatField(required=False, min_value=0.01, max_value=LARGEST_MARK, label="Worth in the total")
    marked_in = forms.ChoiceField(
        choices=[(POINTS, "Points"), (PERCENT, "Percentages"), (LEVELS, "Letters or named levels")]
    )
    low = forms.FloatField(required=False, label="Lowest", initial=1)
    high = forms.FloatField(required=False, label="Highest", initial=4)
    step = forms.FloatField(required=False, label="In steps of", initial=1)

    @property
    def rows(self) -> list[LevelRow]:
        """Each level's three boxes share their names with the other levels', so that a row can be added in the page."""
        if not self.is_bound:
            return self.initial.get("rows") or [LevelRow()] * 2
        columns = (self.data.getlist(self.add_prefix(name)) for name in LevelRow._fields)  # type: ignore[attr-defined]
        return [LevelRow(*(cell.strip() for cell in row)) for row in zip(*columns, strict=False)]

    def filled_rows(self) -> list[tuple[float, str, str]]:
        rows = [row for row in self.rows if any(row)]
        if len(rows) > MAX_LEVELS:
            raise ValueError(f"A criterion can have at most {MAX_LEVELS} levels.")
        try:
            points = forms.FloatField(min_value=-LARGEST_MARK, max_value=LARGEST_MARK)
            label = forms.CharField(required=False, max_length=LONGEST_LEVEL_NAME)
            words = forms.CharField(required=False, max_length=LONGEST_DESCRIPTOR)
            return sorted(
                (tidy(points.clean(row.points)), label.clean(row.label), " ".join(words.clean(row.words).split()))
                for row in rows
            )
        except forms.ValidationError as error:
            raise ValueError(
                f"Each level needs its points, as a number. Its name can have {LONGEST_LEVEL_NAME} characters, "
                f"and its descriptor {LONGEST_DESCRIPTOR:,}."
            ) from error

    def scale_fields(self) -> dict[str, Any]:
        typed, rows, levels = self.cleaned_data, self.filled_rows(), []
        if typed["marked_in"] == LEVELS:
            scale, levels = Scale.of_levels(at for at, _, _ in rows), [[at, name] for at, name, _ in rows]
            if len(names := [name or as_number(at) for at, name, _ in rows]) > len(set(names)):
                raise ValueError("Give each level a name of its own.")
        else:
            scale = typed_scale(typed)
        if outside := [at for at, _, _ in rows if scale.clip(at) != at]:
            raise ValueError(f"There is a descriptor for {outside[0]:g}, outside {scale.low:g} to {scale.high:g}.")
        if len({at for at, _, _ in rows}) < len(rows):
            raise ValueError("Two descriptors are for the same mark.")
        return {
            **{end: getattr(scale, end) for end in ("low", "high", "step")},
            "is_percent": typed["marked_in"] == PERCENT,
            "levels": levels,
            "descriptors": [[at, words] for at, _, words in rows if words],
        }

    def clean(self) -> None:
        if not self.errors:
            try:
                self.cleaned_data["scale_fields"] = self.scale_fields()
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error

    def criterion(self, stored: dict[int, Criterion]) -> Criterion:
        """An id that is not one of this rubric's own makes a new criterion."""
        typed = self.cleaned_data
        criterion = copy(stored[typed["id"]]) if typed["id"] in stored else Criterion()
        vars(criterion).pop("scale", None)
        vars(criterion).update({name: typed[name] for name in ("name", "trait", "worth")} | typed["scale_fields"])
        return criterion


Criteria = forms.formset_factory(
    CriterionForm, extra=0, can_delete=True, max_num=MAX_CRITERIA, validate_max=True, absolute_max=5 * MAX_CRITERIA
)


class RubricForm(forms.Form):
    name = forms.CharField(max_length=200, label="Rubric name")
    keep_copy = forms.BooleanField(required=False, label="Keep a copy among my rubrics")

    def __init__(self, data: Any, name: str, criteria: list[Criterion]) -> None:
        super().__init__(data, initial={"name": name})
        self.stored = {one.pk: one for one in criteria if one.pk}
        self.criteria = Criteria(data, initial=None if data else list(map(as_initial, criteria)), prefix="criteria")
        for form in self.criteria:
            form.empty_permitted = False

    def is_valid(self) -> bool:
        return super().is_valid() and self.criteria.is_valid()

    def rubric(self) -> tuple[str, list[Criterion]]:
        kept = [form for form in self.criteria if form not in self.criteria.deleted_forms]
        return self.cleaned_data["name"], [form.criterion(self.stored) for form in kept]
