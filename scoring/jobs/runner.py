"""What a worker process does."""

import logging
import os
import threading
from collections.abc import Callable

from ml.context import Context
from scoring.jobs.analysing import analyse_essays, analyser
from scoring.jobs.heartbeat import WORKER_NAME, keep_beating, working
from scoring.jobs.queue import SCORING, claim, hand_back
from scoring.jobs.reading import read_upload
from scoring.jobs.retraining import retrain
from scoring.models import Job

HANDLERS: dict[str, Callable[[list[Job]], None]] = {
    Job.Kind.READ: read_upload,
    Job.Kind.ANALYSE: analyse_essays,
    Job.Kind.RETRAIN: retrain,
    Job.Kind.FINE_TUNE: retrain,
}

log = logging.getLogger(__name__)


def prepare(queue: str) -> None:
    if queue == SCORING:
        # One essay through every stage, so that the first real one waits for nothing to load.
        list(analyser().analyse([("The worker is redy to mark.", Context())]))
    elif hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=keep_beating, args=[queue], daemon=True).start()


def run_jobs(queue: str) -> None:
    with working:
        while jobs := claim(queue, WORKER_NAME):
            try:
                HANDLERS[jobs[0].kind](jobs)
            except Exception:
                log.exception("%s failed.", jobs[0])
                hand_back(jobs)
