from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, posted_id
from grading_ui.outcomes import reported
from scoring.intake.normalise import visible
from scoring.services import Refused
from scoring.services.comment_bank import LONGEST_COMMENT, keep_comment


def typed_comment(request: Request) -> str:
    return visible(request.POST.get("text", "")).replace("\r\n", "\n").strip()


def comments(request: Request) -> HttpResponse:
    if request.method != "POST":
        page = {"comments": request.user.comment_bank.order_by("text"), "longest": LONGEST_COMMENT}
        return render(request, "classes/bank.html", page)
    with reported(request):
        if "remove" in request.POST:
            request.user.comment_bank.filter(pk=posted_id(request, "remove")).delete()
        else:
            keep_comment(request.user, typed_comment(request))
    return redirect("bank")


@require_POST
def add(request: Request) -> HttpResponse:
    """For the marking page's script."""
    try:
        keep_comment(request.user, typed_comment(request))
    except Refused as refusal:
        return HttpResponseBadRequest(str(refusal), content_type="text/plain")
    return HttpResponse(status=204)
