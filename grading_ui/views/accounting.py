"""The screen that accounts for every file and every student."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from grading_ui.access import Request, asked_for, own_coursework, posted_id
from grading_ui.forms.base import posted, sent
from grading_ui.forms.classes import RosterForm
from grading_ui.forms.handing_in import HandInForm
from grading_ui.forms.names import NamesForm
from grading_ui.outcomes import reported
from grading_ui.views.classes import enrol_from
from scoring.models import Essay
from scoring.services import entries
from scoring.services.accounting import account, with_openings
from scoring.services.directory import Directory
from scoring.services.uploads import jobs_of, upload_files


def names(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    one = asked_for(request, coursework.essays.all())
    if one is None:
        standing = account(coursework)
        shown = standing.to_confirm
    else:
        standing, shown = None, with_openings(one)
    form = NamesForm(posted(request), shown, Directory(coursework.school_class))
    if form.is_valid():
        with reported(request), transaction.atomic():
            entries.assign_students(coursework, {row.essay.pk: row.answer for row in form.rows if not row.is_left_out})
            for row in form.rows:
                if row.is_left_out:
                    entries.leave_out(row.essay)
        if one is not None and (essay := one.first()):
            return redirect("essay", essay.pk)
        return redirect("names" if coursework.essays.filter(student=None).exists() else "coursework", pk)
    page = {
        "coursework": coursework,
        "form": form,
        "account": standing,
        "unread": jobs_of(coursework).filter(upload__isnull=False).select_related("upload"),
    }
    return render(request, "assignments/names.html", page)


@require_POST
def entry(request: Request, pk: int) -> HttpResponse:
    """Each button's name says what to do, and its value to which file or student."""
    coursework = own_coursework(request, pk)
    files, students = Essay.with_left_out.filter(coursework=coursework), coursework.school_class.students.all()
    with reported(request):
        if essay := files.filter(pk=posted_id(request, "leave")).first():
            entries.leave_out(essay)
        elif essay := files.filter(pk=posted_id(request, "back")).first():
            entries.put_back(request.user, essay)
        elif student := students.filter(pk=posted_id(request, "paper")).first():
            return redirect("essay", entries.add_work_on_paper(coursework, student).pk)
        elif student := students.filter(pk=posted_id(request, "excuse") or posted_id(request, "expect")).first():
            entries.set_excused(coursework, student, "excuse" in request.POST)
            return redirect(reverse("names", args=[pk]) + "#missing")
    return redirect("names", pk)


def hand_in(request: Request, pk: int, student: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    writer, form = get_object_or_404(coursework.school_class.students, pk=student), HandInForm(*sent(request))
    if form.is_valid():
        upload_files(request.user, coursework, [form.as_file()], writer)
        return redirect("coursework", pk)
    return render(request, "assignments/hand_in.html", {"coursework": coursework, "student": writer, "form": form})


def roster(request: Request, pk: int) -> HttpResponse:
    coursework, form = own_coursework(request, pk), RosterForm(*sent(request))
    if form.is_valid():
        enrol_from(request, form, coursework.school_class, coursework)
        return redirect("names", pk)
    return render(request, "assignments/roster.html", {"coursework": coursework, "form": form})
