"""Runs the installed command as a user would."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests

RUBRICATE = Path(sys.executable).with_name("rubricate")


def rubricate(*arguments, env=None, status=0):
    run = subprocess.run([RUBRICATE, *arguments], capture_output=True, text=True, env=os.environ | (env or {}))
    assert run.returncode == status, run.stderr
    return run


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    log: Path

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError):
            return requests.get(f"{self.url}/healthz").status_code == 200

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.log.read_text())[0]


@contextmanager
def serving(home, env=None, command=RUBRICATE):
    port, log = free_port(), home / "serve.log"
    url = f"http://127.0.0.1:{port}"
    env = os.environ | {"RUBRICATE_HOME": str(home), "RUBRICATE_PUBLIC_URL": url} | (env or {})
    with log.open("w") as out:
        process = subprocess.Popen([command, "serve", f"--port={port}"], stdout=out, stderr=out, env=env, cwd=home)
    try:
        server = Server(process, url, log)
        wait_for(server.is_healthy)
        yield server
    finally:
        process.terminate()
        process.wait(30)
