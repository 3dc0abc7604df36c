import gzip
import json

import pytest
from django.core.management import CommandError, call_command

from tests.essays import TASK, distinct_essays, table
from tests.past import careful_school


@pytest.fixture
def corpus(tmp_path):
    """One prompt whose marks follow length. Its tuning essays have marks off the scale, which would show if used."""
    texts = [text for _, _, text, _ in careful_school()[:44]]
    rows = [(text, min(len(text.split()) // 16, 10), "train") for text in texts] + [(distinct_essays(1)[0], 999, "dev")]
    with gzip.open(tmp_path / "own.jsonl.gz", "wt") as file:
        for text, mark, role in rows:
            print(
                json.dumps({"prompt": "p", "text": text, "scores": {"overall": mark}, "meta": {"folds": [role]}}),
                file=file,
            )
    about = {"task": TASK, "source_text": None, "genre": "argumentative", "scales": {"overall": [0, 10, 1]}}
    (tmp_path / "own.prompts.json").write_text(json.dumps({"p": about}))
    return tmp_path / "own.jsonl.gz"


def test_a_few_marks_close_the_gap_on_a_new_rubric(corpus, capsys):
    call_command("evaluate", corpus, "--protocol=few-marks", "--json")
    figures = json.loads(capsys.readouterr().out)
    after = figures["after_marks"]
    assert (figures["essays"], figures["qwk"], list(after)) == (44, after["5"]["qwk"], ["0", "5", "10", "30"])
    assert after["0"]["qwk"] < 0.3 < 0.6 < after["5"]["qwk"]
    assert after["5"]["in_range"] > 0.8
    assert after["5"]["range_width"] < after["0"]["range_width"] / 2


def test_what_few_marks_cannot_measure_is_refused(corpus):
    with pytest.raises(CommandError, match="40 essays"):
        call_command("evaluate", corpus, "--protocol=few-marks", "--split=tune")
    with pytest.raises(CommandError, match="have not seen"):
        call_command("evaluate", corpus.with_name("persuade.jsonl.gz"), "--protocol=few-marks")
    corpus.write_bytes(table([]))
    with pytest.raises(CommandError, match="not a corpus file"):
        call_command("evaluate", corpus, "--protocol=few-marks")
