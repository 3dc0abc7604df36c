import os
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from tests.essays import MIDDLING
from tests.system.commands import rubricate, serving, wait_for

CHECKOUT = Path(__file__).parents[2]


def workers(server):
    everyone = psutil.process_iter(["ppid", "cmdline"], ad_value="")
    return [one for one in everyone if one.info["ppid"] == server.process.pid and "spawn_main" in str(one.info)]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def libraries(process):
    return " ".join(mapped.path for mapped in process.memory_maps())


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_restart_and_never_outlive_the_server(tmp_path, stop):
    with serving(tmp_path) as server:
        web = psutil.Process(server.process.pid)
        assert [one.laddr.ip for one in web.net_connections() if one.status == "LISTEN"] == ["127.0.0.1"]
        assert not any("libtorch" in libraries(process) for process in [web, *workers(server)])
        assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0

        killed = workers(server)[0]
        killed.kill()
        wait_for(lambda: is_gone(killed) and len(workers(server)) == 2)
        children = workers(server)
        server.process.send_signal(stop)
        wait_for(lambda: all(map(is_gone, children)), 20)
        assert server.process.wait() == (0 if stop == signal.SIGTERM else -stop)


def test_a_restart_is_not_healthy_until_its_own_worker_has_the_models(tmp_path):
    with serving(tmp_path):
        pass
    with serving(tmp_path) as server:
        assert any("onnxruntime" in libraries(worker) for worker in workers(server))


def test_a_wheel_serves_and_scores_away_from_the_checkout(tmp_path):
    """The new environment borrows this one's dependencies, but not its link to the checkout."""
    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, CHECKOUT], check=True)
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "-q", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    (tmp_path / "essay.txt").write_text(MIDDLING)
    command, env = environment / "bin/rubricate", os.environ | {"PYTHONPATH": ""}
    scored = subprocess.run([command, "score", "essay.txt"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert scored.stdout == rubricate("score", tmp_path / "essay.txt").stdout
    with serving(tmp_path, {"PYTHONPATH": ""}, command) as server:
        assert "Create account" in requests.get(server.setup_link).text
        for asset in ("css/base.css", "plotly/plotly.min.js"):
            assert requests.get(f"{server.url}/static/{asset}").status_code == 200
