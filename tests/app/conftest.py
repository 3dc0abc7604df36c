import pytest

from scoring.jobs.analysing import retrained_hats
from tests.app.school import Classroom, make_user


@pytest.fixture(autouse=True)
def database(db):
    retrained_hats.cache_clear()  # ids are used again once a test's rows are rolled back


@pytest.fixture
def teacher():
    return make_user("teacher")


@pytest.fixture
def admin():
    return make_user("admin", is_admin=True)


@pytest.fixture
def room(teacher):
    return Classroom(teacher)


@pytest.fixture
def public(settings):
    settings.PUBLIC_URL = "http://school.test"
