from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def shareable(request: HttpRequest, name: str, *arguments: str) -> str:
    """A whole address to hand to someone else."""
    path = reverse(name, args=arguments)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
