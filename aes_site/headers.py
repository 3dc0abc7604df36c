from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# Plotly lays its charts out with inline styles.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'"


def private_pages(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """No page loads from elsewhere, is kept by a cache, or is listed by a search engine."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = POLICY
        response["Cache-Control"] = "no-store"
        response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
