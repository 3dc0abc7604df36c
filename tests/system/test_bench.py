import json

import pytest
from django.core.management import CommandError, call_command

from ml.speed.stock import StockHat
from tests.essays import MIDDLING, WEAK, table


def test_both_pipelines_give_the_same_marks_and_the_ratio_is_of_their_times(tmp_path, capsys):
    (path := tmp_path / "class.csv").write_bytes(table([("a", "1 2 3"), ("b", WEAK), ("c", MIDDLING), ("d", WEAK)]))
    call_command("bench", path, "--essays=2", "--json")
    figures = json.loads(capsys.readouterr().out)
    assert (figures["essays"], figures["mean_words"]) == (2, round(len(f"{WEAK} {MIDDLING}".split()) / 2))
    assert figures["speedup"] == pytest.approx(figures["stock"]["seconds"] / figures["rubricate"]["seconds"], rel=0.05)
    assert 0 < figures["mean_quality_gap"] < 0.1


def test_a_table_with_nothing_to_score_is_a_wrong_call(tmp_path):
    (path := tmp_path / "class.csv").write_bytes(table([("a", "1 2 3")]))
    with pytest.raises(CommandError, match="no essay that can be scored"):
        call_command("bench", path)


def test_the_explanation_is_the_one_that_shap_gives(analyser, sample_analyses):
    hat = analyser.hats["essay"]
    for analysis in sample_analyses:
        base, parts = StockHat(**vars(hat)).explain(analysis.features)
        assert (analysis.base, analysis.parts) == (pytest.approx(base, abs=1e-5), pytest.approx(parts, abs=1e-5))
