from typing import Any

from django import forms

from ml.discourse.relabelling import Correction
from ml.labels import ELEMENTS

MOST_CORRECTIONS = 500


class CorrectionsField(forms.JSONField):
    """The stretches that the teacher relabelled, as the page's script lists them."""

    def __init__(self, text: str) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)
        self.offsets = range(len(text) + 1)

    def is_sound(self, one: Any) -> bool:
        match one:
            case [int(start), int(end), str(label)]:
                return start in self.offsets and end in self.offsets and label in ("", *ELEMENTS)
        return False

    def clean(self, value: Any) -> list[Correction]:
        listed = super().clean(value) or []
        if not isinstance(listed, list) or not all(map(self.is_sound, listed)):
            raise forms.ValidationError("The relabelled parts do not fit this essay. Undo them and try again.")
        if len(listed) > MOST_CORRECTIONS:
            raise forms.ValidationError(f"One essay can have at most {MOST_CORRECTIONS} parts relabelled.")
        return [Correction(*one) for one in listed]
