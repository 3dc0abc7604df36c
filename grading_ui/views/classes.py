from django.db.models import Count, Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_class
from grading_ui.addresses import shareable
from grading_ui.forms.base import posted
from grading_ui.forms.classes import AddStudentsForm, ClassForm, RenameForm
from grading_ui.outcomes import reported
from scoring.models import Coursework
from scoring.services import classes
from scoring.services.overview import with_counts
from scoring.services.samples import load_sample_class


def home(request: Request) -> HttpResponse:
    own = list(
        request.user.classes.annotate(student_count=Count("students"))
        .prefetch_related(Prefetch("courseworks", with_counts(Coursework.objects.all())))
        .order_by("is_sample", "name")
    )
    return render(request, "classes/home.html", {"classes": own, "has_sample": any(one.is_sample for one in own)})


@require_POST
def sample(request: Request) -> HttpResponse:
    return redirect("coursework", load_sample_class(request.user).pk)


def create(request: Request) -> HttpResponse:
    form = ClassForm(posted(request))
    if form.is_valid():
        return redirect("class", classes.create_class(request.user, **form.cleaned_data).pk)
    return render(request, "classes/new.html", {"form": form})


def detail(request: Request, pk: int) -> HttpResponse:
    school_class, form = own_class(request, pk), AddStudentsForm(posted(request))
    if form.is_valid():
        classes.add_students(school_class, form.cleaned_data["students"])
        return redirect("class", pk)
    offered = classes.links_are_offered()
    students = [
        (one, shareable(request, "student-work", one.link_token) if offered and one.link_token else "")
        for one in school_class.students.all()
    ]
    page = {
        "class": school_class,
        "courseworks": with_counts(school_class.courseworks.all()),
        "students": students,
        "links_offered": offered,
        "links_missing": offered and any(not link for _, link in students),
        "form": form,
    }
    return render(request, "classes/detail.html", page)


@require_POST
def links(request: Request, pk: int) -> HttpResponse:
    with reported(request, "Each student has a private link. Give it only to them."):
        classes.create_links(own_class(request, pk).students.all())
    return redirect("class", pk)


def student(request: Request, pk: int, student: int) -> HttpResponse:
    school_class = own_class(request, pk)
    one = get_object_or_404(school_class.students, pk=student)
    action, form = request.POST.get("action"), RenameForm(posted(request), initial={"name": one.name})
    if action == "revoke":
        with reported(request, f"The link for {one} no longer works."):
            classes.revoke_link(one)
    elif action == "link":
        with reported(request):
            classes.create_links([one])
    elif action == "remove":
        with reported(request, f"{one} was removed from the class."):
            classes.remove_student(school_class, one)
    elif form.is_valid():
        classes.rename_student(one, form.cleaned_data["name"])
    else:
        return render(request, "classes/student.html", {"class": school_class, "student": one, "form": form})
    return redirect("class", pk)
