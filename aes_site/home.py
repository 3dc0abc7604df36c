"""The folder that holds everything the app stores."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_home() -> Path:
    home = Path(os.environ.get("RUBRICATE_HOME") or user_data_path("rubricate")).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def private_file(path: Path) -> Path:
    """Made readable by its owner alone, since the folder may be one that others can list."""
    path.touch(mode=0o600)
    return path


def secret_key(home: Path) -> str:
    with FileLock(home / "secret-key.lock"):
        path = private_file(home / "secret-key")
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()
