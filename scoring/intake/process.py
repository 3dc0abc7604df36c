"""The parent's side of the parser process: starts it, keeps the time, and replaces it when it fails."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from scoring.intake.documents import Document, Grid, Unreadable
from scoring.intake.formats import ASK_FOR_COPY, DAMAGED, DAMAGED_TABLE
from scoring.intake.limits import MB, PARSE_SECONDS_PER_MB


class ParserProcess:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def parse(self, path: str, content: bytes) -> list[Document]:
        return [Document(**fields) for fields in self._answer("documents", path, content)]

    def grids(self, path: str, content: bytes) -> list[Grid]:
        try:
            found: list[Grid] | str = self._answer("grids", path, content)
        except Unreadable as error:  # its advice is about a student's essay
            raise Unreadable(DAMAGED_TABLE) from error
        if isinstance(found, str):
            raise Unreadable(found)
        return found

    def _answer(self, wanted: str, path: str, content: bytes) -> Any:
        with self._lock:
            try:
                answer = self._ask(wanted, path, content)
            except BaseException:
                # Even after an interrupt: a late answer would be taken for the next student's essay.
                self.close()
                raise
        return json.loads(answer)

    def close(self) -> None:
        child, self.child = self.child, None
        if child is not None:
            child.kill()
            with suppress(OSError), child:  # closes the pipes
                pass
            child.wait()

    def _ask(self, wanted: str, path: str, content: bytes) -> bytes:
        child = self._running()
        assert child.stdin and child.stdout
        seconds = self.seconds + PARSE_SECONDS_PER_MB * len(content) / MB
        late = threading.Event()

        def give_up() -> None:
            late.set()
            child.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            child.stdin.write(json.dumps([wanted, path, seconds, len(content)]).encode() + b"\n")
            child.stdin.write(content)
            child.stdin.flush()
            answer = child.stdout.readline()
        except OSError:
            answer = b""
        finally:
            timer.cancel()
            timer.join()
        if late.is_set():
            raise Unreadable(f"This file took too long to read. {ASK_FOR_COPY}")
        if not answer.endswith(b"\n"):
            raise Unreadable(DAMAGED)
        return answer

    def _running(self) -> subprocess.Popen[bytes]:
        if self.child is None or self.child.poll() is not None:
            self.close()
            # Not multiprocessing: a daemonic worker may not use it, and it imports the parent's __main__ again.
            self.child = subprocess.Popen(
                [sys.executable, "-m", "scoring.intake.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],  # finds this copy of the package, installed or not
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )
            assert self.child.stdout
            if not self.child.stdout.readline():
                # A broken installation must not be blamed on the students' files.
                raise RuntimeError("The parser process did not start; its error is on standard error.")
        return self.child
