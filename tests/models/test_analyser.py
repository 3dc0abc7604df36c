"""The shipped models."""

import shutil
from itertools import pairwise

import numpy as np
import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from ml.analyser import Analyser
from ml.analysis import Declined
from ml.bundle import Bundle
from ml.context import Context
from ml.encoders.inputs import TAGGER_WINDOW
from ml.encoders.torch_runtime import TorchRuntime
from ml.errors import ModelError
from ml.labels import ELEMENTS
from tests.essays import CONTEXT, ESSAYS, MIDDLING, STRONG, TASK, WEAK
from tests.models.gaming import NONSENSE, OFF_TOPIC


def analyse(analyser, text, context=CONTEXT):
    return next(analyser.analyse([(text, context)]))


def test_a_strong_essay_beats_a_weak_one_and_has_its_parts_found(analyser):
    weak, strong = analyse(analyser, WEAK), analyse(analyser, STRONG)
    assert weak.quality < 2.5
    assert strong.quality > 4.5
    assert all(weak.traits[trait] < strong.traits[trait] for trait in weak.traits)
    assert {span.label for span in strong.spans} >= {"Position", "Claim", "Evidence", "Concluding Statement"}
    assert len(weak.notes) > len(strong.notes)


@examples(max_examples=40)
@given(
    st.lists(
        st.sampled_from([*MIDDLING.split()[:40], "\n", "\u200b", "\U0001f600", "é", "[SEP]", "."])
        | st.text(max_size=3),
        max_size=60,
    )
)
def test_any_text_gets_a_reason_or_a_well_formed_analysis(analyser, words):
    text = " ".join(words)
    found = analyse(analyser, text)
    if isinstance(found, Declined):
        assert found.reason
        return
    assert found.quality == pytest.approx(analyser.hats["essay"].predict([found.features])[0], abs=1e-4)
    assert all(before.end <= after.start for before, after in pairwise(found.spans))
    for span in found.spans:
        assert span.label in ELEMENTS
        assert text[span.start : span.end] == text[span.start : span.end].strip() != ""
        assert not text[span.end : span.end + 1].strip()


def test_the_end_of_a_very_long_essay_is_read(analyser):
    text = "\n\n".join(ESSAYS)
    assert len(text.split()) > TAGGER_WINDOW
    whole, spoiled = analyse(analyser, text), analyse(analyser, text[:-600] + text[-600:].upper())
    assert whole.spans[-1].end > len(text) - 600
    assert whole.features["conventions"] != spoiled.features["conventions"]


@pytest.mark.parametrize(
    ("text", "context"),
    [(MIDDLING.lower(), CONTEXT), (MIDDLING.replace("\n", " "), CONTEXT), (MIDDLING, Context(TASK, passage=STRONG))],
    ids=["case", "line breaks", "passage"],
)
def test_the_encoders_see_what_a_tokenizer_drops(analyser, text, context):
    assert analyse(analyser, text, context).features["ideas"] != analyse(analyser, MIDDLING).features["ideas"]


def test_curly_quotes_read_as_straight_ones(analyser):
    text = f"{MIDDLING} It's true, and we don't mind."
    assert analyse(analyser, text.replace("'", "\u2019")).features["ideas"] == analyse(analyser, text).features["ideas"]


@pytest.mark.parametrize("family", ["essay", "narrative", "summary"])
def test_more_spelling_errors_never_help(analyser, family):
    features = analyse(analyser, MIDDLING).features
    qualities = analyser.hats[family].predict(
        [features | {"spelling_errors": rate} for rate in np.linspace(0, 0.6, 30)]
    )
    assert (np.diff(qualities) <= 1e-9).all()


def test_short_answers_keep_their_order(analyser):
    qualities = [analyse(analyser, " ".join(STRONG.split()[:count])).quality for count in (8, 25, 60, 120)]
    assert qualities == sorted(set(qualities))


@pytest.mark.parametrize("kind", ["narrative", "summary"])
def test_only_essays_are_tagged_as_arguments(analyser, kind):
    found = analyse(analyser, MIDDLING, Context(kind=kind))
    assert found.spans == []
    assert "Evidence" not in found.parts


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"{TASK}\n\n{MIDDLING}", []),
        (TASK, ["very-short", "copied"]),
        (f"{MIDDLING}\n\n{MIDDLING}", ["repeated"]),
        ("Yes.", ["very-short"]),
        (NONSENSE, ["nonsense"]),
        (OFF_TOPIC, ["off-topic"]),
    ],
    ids=["restates the task", "only the task", "doubled", "one word", "nonsense", "another topic"],
)
def test_flags(analyser, text, flags):
    assert [flag.name for flag in analyse(analyser, text).flags] == flags


def test_the_batched_half_precision_path_agrees_with_int8(analyser):
    """On the CPU where there is no GPU, which runs every line of that path but CUDA's own kernels."""
    import torch

    bundle, texts = (
        Bundle(settings.MODEL_BUNDLE),
        [(WEAK, CONTEXT), ("12", CONTEXT), (ESSAYS[5], Context(kind="summary"))],
    )
    runtime = TorchRuntime(bundle, "cuda" if torch.cuda.is_available() else "cpu")
    batched = Analyser(bundle, settings.MODEL_CACHE, settings.SPACY_MODEL, runtime).analyse(texts)
    for half, int8 in zip(batched, analyser.analyse(texts), strict=True):
        assert half == int8 if isinstance(int8, Declined) else half.quality == pytest.approx(int8.quality, abs=0.15)


def test_the_bundle_keeps_its_limits():
    files = list(settings.MODEL_BUNDLE.iterdir())
    assert sum(path.stat().st_size for path in files) <= 100e6
    assert max(path.stat().st_size for path in files) <= 50e6
    assert {path.suffix for path in files} <= {".json", ".safetensors", ".md"}
    assert "asap" not in Bundle(settings.MODEL_BUNDLE).manifest["data"]


def test_a_damaged_or_newer_bundle_is_named_and_left_alone(tmp_path):
    folder = shutil.copytree(settings.MODEL_BUNDLE, tmp_path / "bundle")
    (folder / "hats.json").write_text("{}")
    with pytest.raises(ModelError, match=r"hats\.json is missing or damaged"):
        Analyser(Bundle(folder), tmp_path)
    (folder / "manifest.json").write_text('{"format": 99}')
    with pytest.raises(ModelError, match="format 99"):
        Analyser(Bundle(folder), tmp_path)
    assert (folder / "hats.json").exists()
