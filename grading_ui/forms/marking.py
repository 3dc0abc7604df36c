from typing import Any

from django import forms

from grading_ui.forms.base import ProseField
from ml.feedback.advice import Advice, Feedback

ADVICE = {"strength": "What went well", "step0": "Next step", "step1": "Another step", "step2": "One more step"}
ALWAYS_OFFERED = ("strength", "step0")
LONGEST_ADVICE = 2000


class MarkForm(forms.Form):
    """It carries all that was on screen, which may no longer be the newest when it comes back."""

    value = forms.FloatField(label="Mark", error_messages={"required": "Choose a mark."})
    comment = ProseField(3, max_length=10_000, label="Your comment")
    pattern = ProseField(2, max_length=LONGEST_ADVICE, label="Spelling or grammar pattern")
    shows_mark = forms.BooleanField(required=False, label="Show the mark when released")
    analysis = forms.CharField(required=False, widget=forms.HiddenInput)
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, text: str, draft: Feedback, initial: dict[str, Any]) -> None:
        initial = initial | {"pattern": draft.pattern}
        for name, advice in zip(ADVICE, [draft.strength, *draft.steps], strict=False):
            if advice:
                initial |= {name: advice.text, f"{name}_start": advice.start, f"{name}_end": advice.end}
        super().__init__(data, initial=initial)
        for name, label in ADVICE.items():
            self.fields[name] = ProseField(2, max_length=LONGEST_ADVICE, label=label)
            self.fields[f"{name}_quoted"] = forms.BooleanField(required=False, initial=True, label="Quote this")
            for edge in (f"{name}_start", f"{name}_end"):
                self.fields[edge] = forms.IntegerField(
                    required=False, min_value=0, max_value=len(text), widget=forms.HiddenInput
                )
        for field in self.fields.values():
            field.widget.attrs["form"] = "mark"  # the feedback stands under the essay, outside the form's element

    def advice(self, name: str) -> Advice:
        values = self.cleaned_data if self.is_bound else self.initial
        return Advice(values.get(name, ""), values.get(f"{name}_start"), values.get(f"{name}_end"))

    def advice_boxes(self) -> list[tuple[forms.BoundField, forms.BoundField, Advice]]:
        names = [name for name in ADVICE if name in ALWAYS_OFFERED or self[name].value()]
        return [(self[name], self[f"{name}_quoted"], self.advice(name)) for name in names]

    def kept_advice(self, name: str) -> Advice:
        advice = self.advice(name)
        return advice if self.cleaned_data[f"{name}_quoted"] else Advice(advice.text, None, None)

    def feedback(self) -> Feedback:
        """Advice whose text was cleared is left out."""
        strength, *steps = map(self.kept_advice, ADVICE)
        return Feedback(strength if strength.text else None, [s for s in steps if s.text], self.cleaned_data["pattern"])
