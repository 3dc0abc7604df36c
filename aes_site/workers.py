"""Runs Celery workers as children that cannot outlive the server, and restarts them when they stop."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import django

from ml.errors import ModelError

RESTART_SECONDS, MODEL_RETRY_SECONDS = 3, 30


def run_worker(queue: str) -> None:
    from aes_site.celery import app
    from scoring.jobs.runner import prepare

    prepare(queue)
    # One process and no fork: the models load once, and CUDA cannot be forked.
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={queue}", *options])


def exit_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(0)


def child(queue: str) -> None:
    if hasattr(os, "setpgrp"):
        # Ctrl-C is the parent's to handle. Not a new session: Linux may share out the cores by session, ignoring nice.
        os.setpgrp()
    threading.Thread(target=exit_with, args=[multiprocessing.parent_process()], daemon=True).start()
    django.setup()
    try:
        run_worker(queue)
    except ModelError as error:
        print(error, file=sys.stderr)
        time.sleep(MODEL_RETRY_SECONDS)


@contextmanager
def supervised(queues: tuple[str, ...]) -> Iterator[None]:
    stopping = threading.Event()

    def supervise(queue: str) -> None:
        while not stopping.is_set():
            process = multiprocessing.get_context("spawn").Process(target=child, args=[queue], daemon=True)
            process.start()
            while process.is_alive() and not stopping.wait(0.5):
                pass
            process.kill()
            process.join()
            if not stopping.is_set():
                print(f"The {queue} worker stopped, and will be started again.", file=sys.stderr)
                stopping.wait(RESTART_SECONDS)

    threads = [threading.Thread(target=supervise, args=[queue]) for queue in queues]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
