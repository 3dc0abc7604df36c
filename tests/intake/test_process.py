import os
import signal
import subprocess
import sys
import threading

import pytest

from scoring.intake.reader import Reader
from tests.intake.builders import make_zip
from tests.intake.samples import ROOT

CLASS = make_zip({"a.txt": b"One.", "b.txt": b"Two.", "c.txt": b"Three."})
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals")


def run_script(folder, source):
    script = folder / "script.py"
    script.write_text(source)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(
        [sys.executable, script], cwd=folder, env=environment, capture_output=True, text=True, timeout=120
    ).stdout


def test_one_process_starts_when_needed_and_ends_on_close():
    with Reader() as reader:
        assert reader.parser.child is None
        [child] = {reader.parser.child for _ in reader.read("class.zip", CLASS)}
    assert child.returncode is not None


@posix
def test_a_hang_costs_one_file():
    with Reader() as reader:
        documents = reader.read("class.zip", CLASS)
        next(documents)
        reader.parser.child.send_signal(signal.SIGSTOP)
        reader.parser.seconds = 0.1
        assert "too long" in next(documents).reason
        reader.parser.seconds = 30
        assert next(documents).text == "Three."


@posix
def test_a_crash_costs_at_most_one_file():
    with Reader() as reader:
        documents = reader.read("class.zip", CLASS)
        next(documents)
        reader.parser.child.send_signal(signal.SIGSTOP)
        threading.Timer(0.2, reader.parser.child.kill).start()
        second = next(documents)
        assert second.text == "Two." or "damaged" in second.reason
        assert next(documents).text == "Three."


def test_reads_inside_a_daemonic_worker_and_imports_nothing_heavy(tmp_path):
    source = """
import multiprocessing, sys
from scoring.intake.reader import Reader

def work():
    import scoring.intake.child
    with Reader() as reader:
        print(next(reader.read("a.txt", b"One.")).text, {"django", "numpy", "torch"} & set(sys.modules))

if __name__ == "__main__":
    worker = multiprocessing.Process(target=work, daemon=True)
    worker.start()
    worker.join()
"""
    assert run_script(tmp_path, source) == "One. set()\n"


def test_the_parser_ends_with_a_parent_that_never_closed_it(tmp_path):
    # The parser shares the script's standard error, so the run returns only once both have ended.
    source = """
import os
from scoring.intake.reader import Reader
reader = Reader()
print(next(reader.read("a.txt", b"One.")).text, flush=True)
os._exit(1)
"""
    assert run_script(tmp_path, source) == "One.\n"
