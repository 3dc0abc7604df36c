"""Settings, URLs, the Celery app and the launcher behind `serve`."""
