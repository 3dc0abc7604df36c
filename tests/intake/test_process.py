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


def test_processes_start_when_needed_and_end_on_close():
    with Reader() as reader:
        assert reader.parser.child is None
        list(reader.read("one.txt", b"One."))
        first = reader.parser.child
        assert reader.second_parser.child is None
        list(reader.read("class.zip", CLASS))
        second = reader.second_parser.child
        assert reader.parser.child is first
    assert None not in (first.returncode, second.returncode)


def stop_the_parser_of_the_second_file(reader):
    list(reader.read("class.zip", CLASS))
    reader.second_parser.child.send_signal(signal.SIGSTOP)
    return reader.second_parser


@posix
def test_a_hang_costs_one_file():
    with Reader() as reader:
        parser = stop_the_parser_of_the_second_file(reader)
        parser.seconds = 0.1
        first, second, third = reader.read("class.zip", CLASS)
        assert (first.text, "too long" in second.reason, third.text) == ("One.", True, "Three.")
        parser.seconds = 30
        assert list(reader.read("class.zip", CLASS))[1].text == "Two."


@posix
def test_a_crash_costs_at_most_one_file():
    with Reader() as reader:
        threading.Timer(0.2, stop_the_parser_of_the_second_file(reader).child.kill).start()
        first, second, third = reader.read("class.zip", CLASS)
        assert second.text == "Two." or "damaged" in second.reason
        assert (first.text, third.text) == ("One.", "Three.")
        assert list(reader.read("class.zip", CLASS))[1].text == "Two."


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
