from hypothesis import given
from hypothesis import strategies as st

from ml.overlap import RUN, Shared, shared_passages


def words(first, stop):
    return " ".join(f"w{number}" for number in range(first, stop))


def find(*texts, given="", authors=None):
    return shared_passages(dict(enumerate(texts)), dict(enumerate(authors or range(len(texts)))), given)


def test_case_and_punctuation_hide_nothing():
    passage = "Trees don't just give shade; they clean the air that we all breathe"
    other = "So TREES dont just give shade - they clean the air,\nthat we all breathe daily."
    assert find(f"İ agree. {passage}. Yes.", other) == [Shared(passage, 13, (0, 1))]


def test_a_short_run_is_chance():
    assert find(words(0, 11), words(0, 11), "") == find() == []
    assert len(find(words(0, 12), words(0, 12))) == 1


def test_a_students_own_drafts_share_nothing():
    assert find(words(0, 20), words(0, 20), authors=[7, 7]) == []


def test_a_quotation_and_the_stock_words_around_it_do_not_count():
    quoting = f"The author says that {words(0, 30)} and this shows"
    assert find(quoting, quoting, given=words(0, 50)) == []
    copying = f"{quoting} {words(100, 120)}"
    assert [one.words for one in find(copying, copying, given=words(0, 50))] == [23]


def test_a_passage_that_many_share_is_one_entry():
    assert find(*(f"mine{n} {words(0, 20)} own{n}" for n in range(200))) == [Shared(words(0, 20), 20, (*range(200),))]


def test_a_long_passage_stays_whole_when_a_third_essay_has_its_middle():
    assert find(words(20, 35), words(0, 60), words(0, 60)) == [
        Shared(words(0, 60), 60, (1, 2)),
        Shared(words(20, 35), 15, (0, 1, 2)),
    ]


def test_one_word_over_and_over_is_one_short_passage():
    assert [one.words for one in find("la " * 5000, "la " * 20)] == [RUN]


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=6))
def test_every_passage_is_in_its_essays_and_no_pair_is_missed(cuts):
    texts = [words(first, first + length) for first, length in cuts]
    found = find(*texts)
    assert len(set(found)) == len(found)
    assert all(one.text in texts[id_] and len(one.text.split()) == one.words for one in found for id_ in one.essays)
    for one, text in enumerate(texts):
        for other in range(one):
            common = len(set(text.split()) & set(texts[other].split()))
            assert any({one, other} <= set(shared.essays) for shared in found) == (common >= RUN)
