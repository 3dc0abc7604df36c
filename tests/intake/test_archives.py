import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.intake import limits
from tests.intake.builders import make_docx, make_pdf, make_zip
from tests.intake.samples import quick

FLAGS, SIZE = 8, 24  # offsets in an entry's directory record


def patch_first_entry(content, offset, value):
    start = content.index(b"PK\x01\x02") + offset
    return content[:start] + value + content[start + len(value) :]


def test_a_class_comes_back_in_order_without_litter(reader):
    files = {
        "class/": b"",
        "class/Ana/essay.DOCX": make_docx(["By bus."]),
        "class/Ana/~$essay.docx": b"lock",
        "__MACOSX/class/._essay.DOCX": b"fork",
        "class/.DS_Store": b"x",
        "class/Thumbs.db": b"x",
        "class/photo.jpg": b"x",
        "class\\Bo\\essay.DOCX": make_docx(["By bike."]),
        "late.zip": make_zip({"why?.pdf": make_pdf(["By train."]), "empty.txt": b""}),
        "form.csv": b"id,text\n7,On foot.\n",
    }
    assert [(item.id, item.path, item.text) for item in reader.read("class.ZIP", make_zip(files))] == [
        ("essay.DOCX", "class/Ana/essay.DOCX", "By bus."),
        ("photo.jpg", "class/photo.jpg", ""),
        ("essay.DOCX", "class/Bo/essay.DOCX", "By bike."),
        ("why?.pdf", "late.zip/why?.pdf", "By train."),
        ("empty.txt", "late.zip/empty.txt", ""),
        ("7", "7", "On foot."),
    ]


def test_an_encrypted_entry_costs_only_itself(reader):
    content = patch_first_entry(make_zip({"a.txt": b"One.", "b.txt": b"Two."}), FLAGS, b"\x01")
    locked, other = reader.read("class.zip", content)
    assert "password" in locked.reason
    assert other.text == "Two."


def test_an_entry_that_understates_its_size_is_not_cut_short(read_one):
    content = patch_first_entry(make_zip({"a.txt": b"word " * 1000}), SIZE, struct.pack("<I", 10))
    assert "damaged" in read_one("class.zip", content).reason


def test_names_from_a_mac_keep_their_accents(read_one):
    content = make_zip({"Mun__oz.txt": b"One."}).replace(b"n__", "n\u0303".encode())
    assert read_one("class.zip", content).id == "Muñoz.txt"


def test_nesting_stops_at_the_limit(read_one):
    content = make_zip({"a.txt": b"Deep."})
    for _ in range(limits.MAX_NESTING - 1):
        content = make_zip({"inner.zip": content})
    assert read_one("class.zip", content).text == "Deep."
    assert "3 deep" in read_one("class.zip", make_zip({"inner.zip": content})).reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (make_zip({}), "no essays"),
        (make_zip({".DS_Store": b"x"}), "no essays"),
        (make_zip({"a.txt": b"One."})[:-30], "damaged"),
        (make_zip({f"{number}.txt": b"" for number in range(limits.MAX_ENTRIES + 1)}), "5,000 files"),
        (patch_first_entry(make_zip({"a.txt": b"One."}), SIZE, struct.pack("<I", 2**31)), "unpacks to more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_zip_gives_one_reason(read_one, content, cause):
    document = read_one("class.zip", content)
    assert document.id == "class.zip"
    assert cause in document.reason


@quick
@given(st.integers(0, 220), st.binary(min_size=1, max_size=4))
def test_damage_never_raises_or_changes_an_essay(reader, place, noise):
    content = make_zip({"a.txt": b"One.", "b.txt": b"Two."})
    documents = list(reader.read("class.zip", content[:place] + noise + content[place + len(noise) :]))
    assert documents
    assert all(document.reason or document.text in ("One.", "Two.") for document in documents)
