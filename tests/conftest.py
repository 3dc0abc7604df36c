import pytest
from hypothesis import settings

from scoring.jobs import analysing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyser():
    return analysing.analyser()
