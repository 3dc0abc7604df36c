from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "aes_site"

    def ready(self) -> None:
        import_module("aes_site.celery")  # makes it the app that tasks are sent through
