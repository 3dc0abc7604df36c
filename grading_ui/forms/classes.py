from typing import Any

from django import forms

from grading_ui.forms.base import ProseField
from scoring.models.people import NAME_LENGTH

MOST_NAMES = 2000


class NamesField(ProseField):
    def clean(self, value: Any) -> list[str]:
        names = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        if len(names) > MOST_NAMES:
            raise forms.ValidationError(f"Add at most {MOST_NAMES:,} names at a time.")
        if long := next((name for name in names if len(name) > NAME_LENGTH), None):
            raise forms.ValidationError(f"“{long[:30]}…” is too long for a name. Put one name on each line.")
        return names


class ClassForm(forms.Form):
    name = forms.CharField(label="Class name", max_length=NAME_LENGTH, help_text="For example: English 8, period 3")
    students = NamesField(
        8, help_text="One name on each line. You can leave this empty, and take the names from the files you upload."
    )


class AddStudentsForm(forms.Form):
    students = NamesField(3, label="Add students", help_text="One name on each line.")


class RenameForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
