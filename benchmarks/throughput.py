"""Essays a second and peak memory, through the pages and through `rubricate score`.

python -m benchmarks.throughput [CORPUS.jsonl.gz]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.inputs import Essays
from benchmarks.memory import peak_memory
from benchmarks.teacher import Teacher
from tests.intake.builders import make_docx
from tests.system.commands import RUBRICATE, Server, serving

USUAL_WORDS = 450
JOBS = ((30, USUAL_WORDS), (300, USUAL_WORDS), (30, 10 * USUAL_WORDS))  # essays, and words in each
PAGE_VIEWS = 40


def as_files(essays: list[list[str]]) -> dict[str, bytes]:
    return {f"Student {number}.docx": make_docx(essay) for number, essay in enumerate(essays)}


def time_command(files: dict[str, bytes], home: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command, start = [str(RUBRICATE), "score", folder, "--format=jsonl"], time.perf_counter()
        env = os.environ | {"RUBRICATE_HOME": str(home)}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=env)
        with peak_memory(process.pid) as peak:
            printed, errors = process.communicate()
        seconds = time.perf_counter() - start
    assert printed.count(b'"status": "scored"') == len(files), errors
    return f"{seconds:.1f} s, {len(files) / seconds:.1f} essays/s, {peak['total']} MB"


def time_upload(server: Server, teacher: Teacher, files: dict[str, bytes]) -> str:
    assignment = teacher.set_assignment([name.removesuffix(".docx") for name in files])
    with peak_memory(server.process.pid) as peak:
        start = time.perf_counter()
        shown = [(time.perf_counter() - start, ready) for ready in teacher.upload(assignment, files) if ready]
    (first, _), (seconds, ready) = shown[0], shown[-1]
    assert ready == len(files)
    views = {"list": [assignment] * PAGE_VIEWS, "essay": teacher.essay_pages(assignment)[:PAGE_VIEWS]}
    pages = [
        f"{name} {np.percentile(list(map(teacher.milliseconds, urls)), 95):.0f} ms" for name, urls in views.items()
    ]
    return (
        f"{seconds:.1f} s, {len(files) / seconds:.1f} essays/s, first at {first:.1f} s; "
        f"web {peak['own']} MB, worker {peak['child']} MB, all {peak['total']} MB; pages p95: {', '.join(pages)}"
    )


def main(corpus: Path | None) -> None:
    essays = Essays(corpus)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with serving(home):  # the first start prepares the models, which no later one does
            pass
        start = time.perf_counter()
        with serving(home) as server:
            print(f"serve to healthy: {time.perf_counter() - start:.1f} s")
            teacher = Teacher(server)
            for count, words in JOBS:
                files = as_files(essays.make(count, words))
                print(f"upload {count} x {words} words: {time_upload(server, teacher, files)}", flush=True)
        for count, words in ((1, USUAL_WORDS), *JOBS):
            print(
                f"score {count} x {words} words: {time_command(as_files(essays.make(count, words)), home)}", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
