import pytest

from scoring.intake.reader import Reader


@pytest.fixture(scope="module")
def reader():
    with Reader() as reader:
        yield reader


@pytest.fixture
def read_one(reader):
    def read(name, content):
        [document] = reader.read(name, content)
        assert bool(document.text) != bool(document.reason)
        return document

    return read
