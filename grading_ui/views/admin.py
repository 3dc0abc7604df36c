from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, admins_only
from grading_ui.addresses import shareable
from grading_ui.forms.accounts import TeacherForm
from grading_ui.forms.base import posted
from grading_ui.outcomes import reported
from scoring.models import Job, ModelVersion, Promotion, User
from scoring.services import accounts, corrections, versions


def show_password_link(request: Request, user: User) -> HttpResponse:
    link = shareable(request, "join", *accounts.password_link_parts(user))
    return render(request, "admin/link.html", {"teacher": user, "link": link})


@admins_only
def teachers(request: Request) -> HttpResponse:
    form = TeacherForm(posted(request))
    if form.is_valid():
        return show_password_link(request, accounts.add_teacher(form.instance))
    return render(request, "admin/teachers.html", {"teachers": User.objects.order_by("name"), "form": form})


@admins_only
@require_POST
def teacher(request: Request, pk: int) -> HttpResponse:
    user, action = get_object_or_404(User, pk=pk), request.POST.get("action")
    if action == "link":
        return show_password_link(request, user)
    is_active = {"suspend": False, "restore": True}.get(action or "", user.is_active)
    is_admin = {"demote": False, "promote": True}.get(action or "", user.is_admin)
    with reported(request, f"Access for {user} has been changed."):
        accounts.set_access(request.user, user, is_active=is_active, is_admin=is_admin)
    return redirect("teachers")


@admins_only
def models(request: Request) -> HttpResponse:
    job = Job.objects.filter(kind=Job.Kind.RETRAIN).last()  # before the versions, so that a finished one is listed
    live, marks = versions.live_version(), corrections.teachers_marks()
    page = {
        "job": job,
        "live": live,
        "versions": [
            (one, versions.is_rollback(one), versions.obstacle(one, live)) for one in ModelVersion.objects.defer("hats")
        ],
        "corrected": sum(not mark.accepted for mark in marks),
        "shortfall": corrections.shortfall(marks),
        "promotions": Promotion.objects.select_related("admin", "version").defer("version__hats")[:10],
    }
    return render(request, "admin/models.html", page)


@admins_only
@require_POST
def retrain(request: Request) -> HttpResponse:
    with reported(request):
        corrections.start_retraining(request.user)
    return redirect("models")


@admins_only
@require_POST
def promote(request: Request, pk: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion.objects.defer("hats"), pk=pk)
    with reported(request, f"{version} is live for new assignments. No mark has changed."):
        versions.make_live(request.user, version)
    return redirect("models")
