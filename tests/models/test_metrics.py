"""The expected values came from RSMTool 12.0.0's own functions, run on `marked()`. It takes correlation from SciPy."""

import numpy as np
import pytest

from ml.evaluation import metrics
from ml.evaluation.baseline import by_merit, length_alone
from ml.evaluation.scales import scale_covering
from ml.evaluation.subgroups import gap, group_figures
from ml.evaluation.trials import run_trials
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import Marked
from tests.essays import ESSAYS


def marked():
    """Human marks, suggestions, and who is in a group that is marked down."""
    i = np.arange(240)
    marks = 1.0 + (i * 7 % 11 + i * 5 % 13) // 4
    members = (i * 3 % 7 < 2) | ((marks < 3) & (i % 2 == 0))
    misses = np.array([0, 1, 0, -1, 0, 2, 0, 1, -1])[i % 9] - members * (i % 5 < 3)
    return marks, np.clip(marks + misses, 1, 6), members


def test_agreement_is_as_rsmtool_measures_it():
    marks, suggested, _ = marked()
    assert metrics.qwk(marks, suggested) == pytest.approx(0.768115942)
    assert metrics.agreement(marks, suggested) == pytest.approx(0.437500000)
    assert metrics.agreement(marks, suggested, within=1) == pytest.approx(0.887500000)
    assert metrics.correlation(marks, suggested) == pytest.approx(0.782750183)
    assert metrics.smd(marks, suggested) == pytest.approx(0.013283406)


def test_a_groups_gaps_are_as_rsmtool_measures_them():
    marks, suggested, members = marked()
    errors = metrics.standardised_errors(marks, suggested)
    assert gap(errors, members, np.zeros(240, dtype=int)) == pytest.approx(-0.258515516)
    # RSMTool sets a group against the others, in marks. Ours is set against everyone, in standard deviations.
    places = marks.astype(int)
    others = np.mean([1 - members[places == place].mean() for place in places[members]])
    assert gap(errors, members, places) * marks.std(ddof=1) / others == pytest.approx(-0.594722286)


def test_a_weight_counts_as_that_many_copies():
    marks, suggested, _ = marked()
    times = np.arange(240) % 3
    copied = metrics.qwk(marks.repeat(times), suggested.repeat(times))
    assert metrics.weighted_qwk(marks, suggested, times[None]) == pytest.approx([copied])


def test_the_interval_holds_the_truth_for_a_school_of_small_classes():
    random = np.random.default_rng(0)

    def a_class():
        quality = random.normal(3.4, 1, 25)
        return np.rint(quality + random.normal(0, 0.45, (2, 25))).clip(1, 6)

    def resampled(marks, suggested):
        kappas = metrics.weighted_qwk(marks, suggested, random.multinomial(25, [1 / 25] * 25, 200))
        return metrics.recentred(kappas, metrics.qwk(marks, suggested))

    true = np.mean([metrics.qwk(*a_class()) for _ in range(3000)])
    intervals = [metrics.interval(np.mean([resampled(*a_class()) for _ in range(8)], 0)) for _ in range(300)]
    assert np.mean([low <= true <= high for low, high in intervals]) > 0.92


def test_marks_that_never_vary_give_no_figure_and_no_warning(recwarn):
    same, other = np.full(5, 0.3), np.arange(5.0)
    assert (metrics.qwk(same, same), metrics.qwk(same, other)) == (1, pytest.approx(0))
    assert [metrics.figure(measure(same, other)) for measure in (metrics.correlation, metrics.smd)] == [None, None]
    assert not recwarn


def figures_of(members, prompts, marks, errors):
    return group_figures(["in" if one else "" for one in members], prompts, marks, errors)


def test_a_group_that_is_marked_down_is_found():
    marks, suggested, members = marked()
    figures = figures_of(members, np.zeros(240, dtype=int), marks, metrics.standardised_errors(marks, suggested))
    own = figures["in"]["at_same_mark"]
    assert own["interval"][0] < own["gap"] < own["interval"][1] < -0.1
    assert own["beyond_limit"]
    assert figures["(blank)"]["less_overall"]["gap"] > 0


def test_a_weak_group_is_not_taken_for_a_favoured_one_at_the_same_mark():
    marks, i = np.arange(600) // 100 + 1.0, np.arange(600)
    errors = metrics.standardised_errors(marks, (marks + 3.5) / 2)  # huddled, and blind to the group
    own = figures_of(i % 10 >= marks + 3, np.zeros(600, dtype=int), marks, errors)["in"]
    assert own["less_overall"]["beyond_limit"]
    assert own["at_same_mark"]["gap"] == 0


def test_a_group_with_an_assignment_to_itself_is_compared_with_nobody():
    marks, suggested, members = marked()
    own = figures_of(members, members.astype(int), marks, suggested - marks)["in"]
    assert (own["less_overall"], own["at_same_mark"]) == (None, None)


@pytest.mark.parametrize("count", [0, 5])
def test_no_suggestion_depends_on_a_mark_that_is_judged(sample_analyses, count):
    essays = [Profile.of(*pair, "essay") for pair in zip(ESSAYS, sample_analyses, strict=True)]
    lengths = np.array(list(map(length_alone, essays)))

    def trial(marks):
        return run_trials(
            list(map(Marked, essays, marks, strict=True)), {"length": lengths}, Scale(0, 20), count, simulated=False
        )[0]

    marks = np.array([8 + 2 * round(one.quality) for one in sample_analyses], dtype=float)
    before = trial(marks)
    marks[before.places] = 0
    assert len(before.places) == len(essays) - count
    for method, suggested in trial(marks).suggested.items():
        assert suggested.tolist() == before.suggested[method].tolist()
    by_words = np.argsort([len(essay.text.split()) for essay in essays])
    assert (np.diff(by_merit(Scale(), lengths[:0], marks[:0], lengths[by_words])) >= 0).all()


@pytest.mark.parametrize(
    ("marks", "scale"),
    [([70, 95, 85], (70, 95, 5)), ([1, 2.5, 4, 2], (1, 4, 0.5)), ([40.5, 83.33, 91], (40, 91, 1)), ([7], (7, 8, 1))],
)
def test_a_scale_is_read_from_its_marks(marks, scale):
    assert scale_covering(marks) == Scale(*scale)
