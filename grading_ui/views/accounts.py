from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from grading_ui.forms.accounts import FirstAdminForm
from grading_ui.forms.base import posted
from grading_ui.outcomes import reported
from scoring.services.accounts import create_first_admin, is_setup_token, setup_token


class SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"
    extra_context = {"needs_setup": lambda: setup_token() is not None}


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password has been changed."


class Join(views.PasswordResetConfirmView):
    template_name = "accounts/join.html"
    success_url = reverse_lazy("home")
    post_reset_login = True


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        return render(request, "404.html", status=404)
    form = FirstAdminForm(posted(request))
    if form.is_valid():
        with reported(request):
            login(request, create_first_admin(token, form.save(commit=False)))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})
