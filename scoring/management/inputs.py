"""Reads what is named on the command line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ml.scale import Scale
from scoring.intake.archives import is_wanted
from scoring.intake.documents import Document, Unreadable
from scoring.intake.limits import MAX_UPLOAD_BYTES
from scoring.intake.lms import submissions_of
from scoring.intake.reader import Reader
from scoring.intake.tables import read_marks
from scoring.management.base import wrong_call


def read_file(reader: Reader, path: Path) -> Iterator[Document]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_UPLOAD_BYTES + 1)  # one byte more than the limit is enough to be refused
    except OSError as error:
        yield Document.of_file(path.name, reason=f"The file could not be opened: {error.strerror}.")
    else:
        yield from reader.read(path.name, content)


def read_inputs(reader: Reader, inputs: list[Path]) -> Iterator[Document]:
    for path in inputs:
        if not path.is_dir():
            yield from read_file(reader, path)
            continue
        files = [
            one for one in sorted(path.rglob("*")) if one.is_file() and is_wanted(one.relative_to(path).as_posix())
        ]
        if not files:
            yield Document.of_file(path.name, reason="This folder holds no files.")
        for file in files:
            folder = file.parent.relative_to(path)
            for document in read_file(reader, file):
                yield document if document.from_table else replace(document, path=(folder / document.path).as_posix())


def as_essays(documents: list[Document]) -> list[Document]:
    """An LMS's own files are reported, and not scored."""
    return [
        replace(one.document, text="", reason=one.left_out) if one.left_out else one.document
        for one in submissions_of(documents)
    ]


def read_prose(reader: Reader, path: Path | None) -> str:
    """A task or a passage, in any format that an essay may have."""
    documents = list(read_file(reader, path)) if path else []
    if reason := next((document.reason for document in documents if document.reason), None):
        raise wrong_call(f"{path}: {reason}")
    return "\n\n".join(document.text for document in documents)


def read_teacher_marks(path: Path, scale: Scale, documents: list[Document]) -> dict[str, float]:
    """By id, or by path where files in different folders share a name."""
    try:
        marks = read_marks(path.read_bytes())
    except (Unreadable, OSError) as error:
        raise wrong_call(f"{path}: {error}") from error
    essays = Counter(name for document in documents for name in {document.id, document.path})
    for id_, mark in marks.items():
        if essays[id_] != 1:
            raise wrong_call(f"{path}: the id {id_!r} should name one essay, and names {essays[id_]}.")
        if scale.clip(mark) != mark:
            raise wrong_call(f"{path}: {id_!r} has {mark:g}, outside {scale.low:g} to {scale.high:g}. Set --scale.")
    return marks
