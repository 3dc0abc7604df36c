import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.system.commands import free_port, wait_for

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def needed(program, advice):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return program


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


@pytest.fixture
def browser():
    path = needed(find_chromium(), "Chromium is missing: `apt-get install chromium`, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def redis_url(tmp_path):
    program, port = (
        needed(shutil.which("redis-server"), "Redis is missing: `apt-get install redis-server`."),
        free_port(),
    )
    log = tmp_path / "redis.log"
    log.touch()
    with subprocess.Popen(
        [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", log]
    ) as server:
        wait_for(lambda: "Ready to accept" in log.read_text())
        yield f"redis://127.0.0.1:{port}/0"
        server.terminate()


@pytest.fixture
def postgres_url():
    found = shutil.which("pg_ctl") or next(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), None)
    control, port = needed(found, "PostgreSQL is missing: `apt-get install postgresql`."), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*arguments):
            subprocess.run([control, "-D", f"{folder}/data", "-s", *arguments], user=user, cwd=folder, check=True)

        pg_ctl("init", "-o", "-U school -A trust -E UTF8 --no-sync")
        pg_ctl("start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        yield f"postgres://school@127.0.0.1:{port}/postgres"
        pg_ctl("stop", "-m", "immediate")
