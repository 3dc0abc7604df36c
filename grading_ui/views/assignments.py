from django.http import HttpResponse
from django.shortcuts import redirect, render

from grading_ui.access import Request, own_class, own_coursework
from grading_ui.forms.assignments import AssignmentForm
from grading_ui.forms.base import posted
from scoring.services import Refused
from scoring.services.assignments import create_assignment, set_to, update_assignment


def create(request: Request, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = AssignmentForm(posted(request), request.user, request.user.classes.exclude(pk=pk).filter(is_sample=False))
    if form.is_valid():
        classes = [school_class, *form.cleaned_data.get("also", [])]
        return redirect("coursework", create_assignment(form.instance, form.cleaned_data["new_rubric"], classes)[0].pk)
    return render(request, "assignments/form.html", {"form": form, "class": school_class})


def edit(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    others = request.user.classes.exclude(courseworks__assignment=coursework.assignment).filter(is_sample=False)
    form = AssignmentForm(posted(request), request.user, others, instance=coursework.assignment)
    if form.is_valid():
        try:
            update_assignment(request.user, form.instance, form.cleaned_data["new_rubric"])
            set_to(form.instance, form.cleaned_data.get("also", []))
            return redirect("coursework", pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    page = {"form": form, "class": coursework.school_class, "coursework": coursework}
    return render(request, "assignments/form.html", page)
