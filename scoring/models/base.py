from typing import Any

from django.db import models


class Record(models.Model):
    """A row that is written once. A change is a new row, which is what keeps the history."""

    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} is never changed. Add a new one.")
        super().save(*args, **kwargs)
