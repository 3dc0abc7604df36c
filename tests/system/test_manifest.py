"""Public documents from other projects' test suites, which are kept beside the checkout and not in it."""

import csv
import json

import pytest

from tests.intake.samples import SHARED
from tests.system.commands import rubricate

FILES = SHARED / "files"
MANIFEST = FILES / "MANIFEST.tsv"
LINES = MANIFEST.read_text("utf-8").splitlines() if MANIFEST.exists() else []
ROWS = list(csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE))
# Each cause in the manifest, and the advice that has to come with it.
ADVICE = {
    "password-protected": "without the password",
    "no text layer": "typed file",
    "no essay text": "only a header and a footer",
    "Apple Pages": "export to Word or PDF",
}

pytestmark = pytest.mark.skipif(not ROWS, reason="the public test documents are not beside this checkout")


@pytest.fixture(scope="module")
def results():
    run = rubricate("score", *(FILES / row["file"] for row in ROWS), "--format", "jsonl")
    return {result["id"]: result for result in map(json.loads, run.stdout.splitlines())}


def phrases(cell):
    return cell.split(" || ") if cell else []


@pytest.mark.parametrize("row", ROWS, ids=[row["file"] for row in ROWS])
def test_a_public_document_is_read_or_refused_as_listed(results, row):
    result = results[row["file"]]
    if row["refuse"]:
        [cause] = [cause for cause in ADVICE if cause in row["refuse"]]
        assert (result["status"], result["mark"]) == ("unreadable", None)
        assert cause in result["reason"]
        assert ADVICE[cause] in result["reason"]
        return
    assert result["status"] != "unreadable"
    read = " ".join(" ".join([*result["set_aside"], result["text"]]).split())
    assert [phrase for phrase in phrases(row["must_contain"]) if phrase not in read] == []
    assert [phrase for phrase in phrases(row["must_not_contain"]) if phrase in read] == []
