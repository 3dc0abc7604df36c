"""The marking screen, and the requests that its scripts make."""

from dataclasses import asdict, replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_essay
from grading_ui.addresses import own_page
from grading_ui.annotation import TEACHER_WORDS, annotate, element_class
from grading_ui.forms.base import posted
from grading_ui.forms.marking import MarkForm, is_for_another_text
from grading_ui.forms.overlay import OverlayForm, TabForm
from grading_ui.order import Place, hides_names, place_of, standing_of
from grading_ui.outcomes import reported
from grading_ui.reasons import breakdowns
from ml.analysis import TRAITS
from ml.feedback.compose import is_held_by_flags
from ml.feedback.rating import rating
from ml.labels import ELEMENTS
from scoring.models import Essay
from scoring.overlay import Overlay
from scoring.services import Refused, releases, working_copies
from scoring.services.classes import add_word
from scoring.services.comment_bank import bank_of
from scoring.services.drafts import drafts_of
from scoring.services.history import history
from scoring.services.marks import as_edited, automatic_feedback, note_opened, save_mark, save_private_note
from scoring.services.revisions import draft_before
from scoring.services.sheets import in_gradebook
from scoring.services.standards import Suggestions


def annotated(request: Request, essay: Essay, overlay: Overlay) -> dict[str, Any]:
    found, assignment = as_edited(essay, essay.analysis, overlay), essay.coursework.assignment
    is_tagged = assignment.context.family == "essay"
    if found and not is_tagged:  # labels from before the assignment's kind was changed
        found = replace(found, spans=[])
    # Like the traits, ratings would give away a suggestion that is hidden.
    rated = found.spans if found and not essay.is_unseen else []
    ratings = {span: word for span in rated if (word := rating(span, assignment.kind))}
    copied = found.copied if found else []
    above = sum(place == index for index, place in enumerate(essay.aside_places))
    page: dict[str, Any] = {
        "essay": essay,
        "found": found,
        "html": annotate(essay.text, found, TEACHER_WORDS, remarks=overlay.remarks, copied=copied, ratings=ratings),
        "is_rated": bool(ratings),
        "overlay": overlay,
        "dismissed": [one for one in overlay.edited_notes if not one.text.strip()],
        "drafted_pattern": automatic_feedback(essay, found).pattern,
        "aside_above": essay.set_aside[:above],
        "aside_below": essay.set_aside[above:],
        "hides_names": hides_names(request),
    }
    if found and is_tagged:
        labels, required = [span.label for span in found.spans], assignment.aims.required
        page["legend"] = [
            (one, element_class(one), TEACHER_WORDS.get(one, one), labels.count(one), one in required)
            for one in ELEMENTS
        ]
    return page


def findings(essay: Essay, suggestions: Suggestions) -> dict[str, Any]:
    if not (found := essay.analysis.found if essay.analysis else None):
        job = essay.jobs.first()
        return {"reason": essay.reason or (essay.analysis and essay.analysis.reason) or (job and job.failure)}
    assignment = essay.coursework.assignment
    explained = breakdowns(assignment.rubric, suggestions)
    return {
        "breakdowns": explained,
        "lacks_passage": assignment.context.needs_passage and not assignment.passage.strip(),
        "is_held_by_flags": is_held_by_flags(found),
        "charts": list(map(asdict, explained)),
        "traits": [] if essay.is_unseen else [(name, found.traits[name]) for name in TRAITS],
        "against_passage": sorted(found.against_passage.items()),
    }


def keep_typing(request: Request, essay: Essay) -> bool:
    if tab := TabForm(request.POST).as_tab():
        typed = {name: str(value).replace("\0", "") for name, value in request.POST.items() if "\0" not in name}
        typed.pop("csrfmiddlewaretoken", None)
        working_copies.keep_copy(request.user, essay, tab, typed)
    return bool(tab)


def drop_typing(request: Request, essay: Essay) -> None:
    if tab := TabForm(request.POST).as_tab():
        working_copies.drop_copy(request.user, essay, tab)


def save(request: Request, essay: Essay, form: MarkForm, place: Place) -> HttpResponse:
    then, decision, typed = request.POST.get("then"), form.decision(), form.cleaned_data
    save_mark(request.user, essay, decision, form.on_screen())
    save_private_note(essay, typed["private_note"], typed["private_note_before"])
    drop_typing(request, essay)
    if leaving_for := own_page(request.POST.get("to")):
        return redirect(leaving_for)
    if then == "next" and place.after_saving:
        return redirect("essay", place.after_saving)
    if then == "next":
        if essay.is_unseen and essay.coursework.assignment.rubric.judged:
            messages.success(request, "Every other suggestion has moved towards your marks.")
        return redirect("coursework", essay.coursework_id)
    with reported(request, "Saved and released." if then == "release" else "Saved."):
        if then == "release":
            releases.release(request.user, essay, not decision.withheld)
    return redirect("essay", essay.pk)


def detail(request: Request, pk: int) -> HttpResponse:
    essay = own_essay(request, pk)
    if request.POST.get("then") == "discard":
        drop_typing(request, essay)
        return redirect("essay", pk)
    standing = standing_of(request, essay.coursework)
    [row] = (row for row in standing.rows if row.id == pk)
    form, place = MarkForm(posted(request), essay, row.suggestions), place_of(request, standing, pk)
    # Following a link saves a mark that the teacher chose. It never accepts a suggestion for them.
    is_decided = form.is_valid() and (form.cleaned_data["is_chosen"] or essay.mark_id)
    if (leaving_for := own_page(request.POST.get("to"))) and not is_decided:
        keep_typing(request, essay)
        return redirect(leaving_for)
    if form.is_valid():
        try:
            return save(request, essay, form, place)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            form.data = {**form.data, "replaces": essay.mark_id}
    copy = None
    if form.is_bound:
        form.refresh_suggestions()
    elif copy := working_copies.newest_copy(request.user, essay):
        form.restore(copy.typed)
    note_opened(essay)

    page = {
        "coursework": essay.coursework,
        "rubric": essay.coursework.assignment.rubric,
        "form": form,
        "tab_form": TabForm(posted(request), copy),
        "copy": copy,
        "row": row,
        "place": place,
        "overview": standing,
        "history": history(essay),
        "drafts": list(drafts_of(essay).values("id", "draft", "reason")),
        "has_changes": essay.draft > 1 and draft_before(essay, drafts_of(essay)),
        "bank": bank_of(request.user),
        "in_gradebook": essay.mark and in_gradebook(essay.coursework, essay.mark),
    }
    page |= annotated(request, essay, form.overlay()) | findings(essay, row.suggestions)
    return render(request, "essays/detail.html", page)


@require_POST
def keep(request: Request, pk: int) -> HttpResponse:
    return HttpResponse(status=204 if keep_typing(request, own_essay(request, pk)) else 400)


@require_POST
def parts(request: Request, pk: int) -> HttpResponse:
    """The essay with changes that are not saved yet. `word` goes into the class's word list first."""
    essay = own_essay(request, pk)
    form = OverlayForm(request.POST, essay)
    try:
        if is_for_another_text(request.POST, essay):
            raise Refused("Other paragraphs are judged since you opened this page. Reload it.")
        if not form.is_valid():
            raise Refused(next(iter(form.errors.values()))[0])
        if word := request.POST.get("word", "").replace("\0", ""):
            add_word(essay.coursework.school_class, word)
            essay.coursework.school_class.refresh_from_db()
    except Refused as refusal:
        return HttpResponseBadRequest(str(refusal), content_type="text/plain")
    return render(request, "essays/annotated.html", annotated(request, essay, form.overlay()))


@require_POST
def toggle_names(request: Request) -> HttpResponse:
    request.session["hides_names"] = "hide" in request.POST
    return redirect(own_page(request.POST.get("to")) or "home")
