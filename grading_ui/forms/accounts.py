from django import forms
from django.contrib.auth.forms import BaseUserCreationForm

from scoring.models import User


class FirstAdminForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["name", "email"]
        widgets = {"name": forms.TextInput({"autofocus": True})}  # else Django starts at the email


class TeacherForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["name", "email", "is_admin"]
        labels = {"is_admin": "Also an admin"}
        error_messages = {"email": {"unique": "Someone already signs in with this email."}}
