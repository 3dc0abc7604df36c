from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.urls import include, path

from scoring.jobs.heartbeat import scoring_is_ready


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        status = "ok" if scoring_is_ready() else "no worker has loaded the models"
    except DatabaseError:
        status = "the database cannot be reached"
    return JsonResponse({"status": status}, status=200 if status == "ok" else 503)


urlpatterns = [path("healthz", healthz, name="healthz"), path("", include("grading_ui.urls"))]
