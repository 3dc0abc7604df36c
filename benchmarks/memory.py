"""Peak resident memory of a command and its children."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

SAMPLE_SECONDS = 0.2


@contextmanager
def peak_memory(pid: int) -> Iterator[Counter[str]]:
    """Fills in, in MB: the command's own process, its largest child, and all of them together."""
    peaks, done, parent = Counter[str](), threading.Event(), psutil.Process(pid)

    def sample() -> None:
        nonlocal peaks
        while not done.wait(SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                own, *others = (one.memory_info().rss // 10**6 for one in (parent, *parent.children(recursive=True)))
                peaks |= Counter(own=own, child=max(others, default=0), total=own + sum(others))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield peaks
    finally:
        done.set()
        sampler.join()
