"""The real settings, on a home folder that is thrown away and never on a school's own database."""

import os
import tempfile
from pathlib import Path

scratch = tempfile.TemporaryDirectory(prefix="rubricate-tests-")
for name in ("DATABASE_URL", "REDIS_URL", "RUBRICATE_PUBLIC_URL"):
    os.environ.pop(name, None)
os.environ["RUBRICATE_HOME"] = scratch.name
os.environ.setdefault("RUBRICATE_CACHE", str(Path(__file__).parents[1] / ".cache"))

from aes_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
