import io
import re

from django.conf import settings
from django.http import FileResponse, HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from scoring.models import Coursework


def shareable(request: HttpRequest, name: str, *arguments: str) -> str:
    """A whole address to hand to someone else."""
    path = reverse(name, args=arguments)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def own_page(path: str | None) -> str:
    """A path on this server, or nothing."""
    return path if path and path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def download(content: bytes, coursework: Coursework, ending: str) -> FileResponse:
    name = " ".join(re.findall(r"\w+", str(coursework)))[:100]
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=f"{name} {ending}")
