"""Keeps a worker's leases alive, shows that it is ready, and wakes it for work whose message was lost."""

import logging
import threading
import time
from datetime import timedelta
from uuid import uuid4

from django.db import close_old_connections
from django.utils import timezone

from scoring.jobs.queue import LEASE, SCORING, claimable, wake
from scoring.models import Job, Worker

BEAT_SECONDS = 2
SILENCE = timedelta(seconds=10)
WORKER_NAME = uuid4().hex
working = threading.Lock()  # held while this process runs jobs

log = logging.getLogger(__name__)


def scoring_is_ready() -> bool:
    return Worker.objects.filter(queue=SCORING, seen_at__gt=timezone.now() - SILENCE).exists()


def forget_workers() -> None:
    """Those of a server that has just stopped still look alive. Any that is alive says so again within a beat."""
    Worker.objects.all().delete()


def beat(queue: str) -> None:
    now = timezone.now()
    Worker.objects.update_or_create(name=WORKER_NAME, defaults={"queue": queue, "seen_at": now})
    Worker.objects.filter(seen_at__lt=now - SILENCE).delete()
    if working.locked():
        Job.objects.filter(worker=WORKER_NAME).update(leased_until=now + LEASE)
    elif claimable(queue).exists():
        wake(queue)


def keep_beating(queue: str) -> None:
    while True:
        try:
            close_old_connections()
            beat(queue)
        except Exception:
            log.exception("The worker could not reach the database.")
        time.sleep(BEAT_SECONDS)
