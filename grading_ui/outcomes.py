from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from scoring.services import Refused


@contextmanager
def reported(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Tells the user on their next page that it worked, or why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)
