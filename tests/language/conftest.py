from pathlib import Path

import pytest

from ml.language.notes import Proofreader
from ml.language.pipeline import load_pipeline

CACHE = Path(__file__).parents[2] / ".cache"


@pytest.fixture(scope="session")
def nlp():
    return load_pipeline(CACHE)


@pytest.fixture(scope="session")
def proofreader():
    return Proofreader()
