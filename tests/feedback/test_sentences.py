import pytest

from ml.feedback.sentences import as_punctuated, clipped


@pytest.mark.parametrize(
    ("parsed", "expected"),
    [
        (["We ran", " and we hid.", " It rained."], ["We ran and we hid.", "It rained."]),
        (["Dear Sir,", "\nWe ran."], ["Dear Sir,", "We ran."]),
        (['"Run!"', " We ran."], ['"Run!"', "We ran."]),
        (["We ran.It rained on Mrs.Lee and Mr.Fox."], ["We ran.", "It rained on Mrs.Lee and Mr.Fox."]),
    ],
)
def test_sentences_go_by_the_students_punctuation(parsed, expected):
    text = "".join(parsed)
    stretches = [(text.index(one.strip()), text.index(one) + len(one)) for one in parsed]
    assert [text[start:end] for start, end in as_punctuated(text, stretches)] == expected


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("far " * 14 + "away, " + "far " * 20, "far away"),
        ("far " * 22 + "away to the " + "far " * 20, "far away"),
        ("far " * 29 + "away.", "far away."),
        (", far away ,", "far away"),
    ],
)
def test_a_quotation_stops_where_a_reader_would(text, ending):
    start, end = clipped(text, (0, len(text)))
    assert text[start:end].startswith("far")
    assert text[start:end].endswith(ending)
