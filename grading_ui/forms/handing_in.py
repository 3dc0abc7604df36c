from django import forms
from django.core.files import File
from django.core.files.base import ContentFile

from grading_ui.forms.base import ProseField
from scoring.intake.formats import ESSAYS
from scoring.intake.limits import MAX_CHARACTERS


class HandInForm(forms.Form):
    """One essay, pasted or as a file."""

    text = ProseField(8, max_length=MAX_CHARACTERS, label="Paste the text")
    file = forms.FileField(
        required=False, label="Or choose a file", widget=forms.FileInput({"accept": ",".join(ESSAYS)})
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["text"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Paste the text or choose a file: one of the two.")

    def as_file(self) -> File:
        return self.cleaned_data["file"] or ContentFile(self.cleaned_data["text"].encode("utf-8-sig"), "Pasted.txt")
