"""Sorts an upload's files into essays, drafts and what is neither. It stores nothing."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from scoring.intake.aside import split_essay
from scoring.intake.documents import Document
from scoring.intake.ids import within
from scoring.intake.lms import Submission, submissions_of
from scoring.models import Essay, Upload
from scoring.models.people import NAME_LENGTH
from scoring.services.directory import name_words
from scoring.services.matching import Match, Matcher

RIVALS = "Another essay came under the same name. They may be two drafts, or two students."


class Sorted(NamedTuple):
    submission: Submission
    essay: Essay


def fingerprint(one: Submission, checksum: str, upload: Upload) -> str:
    """The same file again is the same essay. Unreadable files have no text, so their upload tells them apart.

    An LMS packs each download afresh, so there the name and the reason have to do.
    """
    document = one.document
    content = (document.reason if one.writer else checksum) if document.reason else document.text
    parts = [document.path, upload.student_id or document.student, content]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def as_essay(one: Submission, upload: Upload, matcher: Matcher, checksum: str) -> Essay:
    essay = Essay(
        coursework=matcher.coursework,
        upload=upload,
        source=one.document.path,
        fingerprint=fingerprint(one, checksum, upload),
        reason=one.document.reason or "",
        lms_id=within(one.id, upload.coursework_id),
        lms_name=one.name,
        lms_writer="" if one.document.from_table else one.writer,
        lms_attempt=0 if one.document.from_table else one.attempt,
        is_late=one.is_late,
        left_out=one.left_out,
    )
    essay.split = split = split_essay(one.document.text, matcher.coursework.assignment.task)
    match = Match(upload.student) if upload.student else matcher.match(one, split.heading)
    essay.student, essay.name_guess, essay.doubt = match.student, match.guess[:NAME_LENGTH], match.doubt
    return essay


def ask(essay: Essay, doubt: str, with_guess: bool = True) -> None:
    guess = essay.student.name if essay.student else essay.name_guess
    essay.student, essay.name_guess, essay.doubt = None, guess * with_guess, doubt


def readable(files: Iterable[Sorted]) -> list[Sorted]:
    return [one for one in files if not one.essay.reason and not one.essay.left_out]


def leave_out_other_assignments(files: list[Sorted], title: str) -> None:
    names = {name_words(one.assignment) for one, _ in files if one.assignment}
    for one, essay in files if len(names) > 1 else ():
        if name_words(title) not in names:
            ask(essay, f"This download mixes assignments, and this is from “{one.assignment}”.", with_guess=False)
        elif one.assignment and name_words(one.assignment) != name_words(title):
            essay.left_out = f"It is from another assignment, “{one.assignment}”."


def choose_the_essay(attempt: list[Sorted], known: Container[str]) -> None:
    """Of files that were handed in together, the longest is taken for the essay, and the teacher is asked."""
    texts = [essay for _, essay in readable(attempt)]
    if not texts:
        return
    # A file that was there last time has had its turn.
    chosen = max(texts, key=lambda essay: (essay.fingerprint not in known, essay.words))
    others = [essay for _, essay in attempt if essay is not chosen and not essay.left_out]
    for essay in others:
        essay.left_out = f"It was handed in beside {chosen.file_name}. {essay.reason}".strip()
    chosen.came_with = ", ".join(essay.file_name for essay in others if essay.text != chosen.text)


def ask_about_rivals(files: list[Sorted]) -> None:
    """One name on two people's work, or on two essays that nothing ties together, may be two students."""
    by_name = defaultdict(list)
    for one, essay in readable(files):
        is_by_id = essay.student and one.id and not one.document.from_table
        if not is_by_id and (name := essay.student.name if essay.student else essay.name_guess):
            by_name[essay.student.pk if essay.student else name_words(name)].append(Sorted(one, essay))
    for alike in by_name.values():
        writers = {one.writer or essay.text for one, essay in alike}
        for one, essay in alike if len(writers) > 1 else ():
            if one.writer:
                ask(essay, f"Two people in this upload are called {one.name}.", with_guess=False)
            elif essay.student:
                ask(essay, RIVALS)


def compare_with_earlier_downloads(files: list[Sorted], stored: QuerySet[Essay]) -> None:
    latest, writers = defaultdict[str, float](float), defaultdict[int | None, set[str]](set)
    for writer, attempt, student in stored.exclude(lms_writer="").values_list("lms_writer", "lms_attempt", "student"):
        latest[writer] = max(latest[writer], attempt)
        writers[student].add(writer)
    for one, essay in files:
        if essay.lms_attempt < latest.get(essay.lms_writer, 0) and not essay.left_out:
            essay.left_out = "It is an earlier attempt than one that was here already."
        elif essay.student and essay.lms_writer and not one.id and writers[essay.student.pk] - {one.writer}:
            ask(essay, f"Another essay by {one.name} seems to be from another account.", with_guess=False)


def sort_upload(upload: Upload, documents: list[Document], matcher: Matcher, checksum: str) -> list[Sorted]:
    """What is new in it, with each student's attempts in the order that they were made."""
    # A student chooses the name of their own revision, so nothing is read from it.
    found = [Submission(one) for one in documents] if upload.student_id else submissions_of(documents)
    submissions = sorted(found, key=lambda one: one.attempt)
    files = [Sorted(one, as_essay(one, upload, matcher, checksum)) for one in submissions]
    known = set(Essay.with_left_out.filter(coursework=upload.coursework_id).values_list("fingerprint", flat=True))
    leave_out_other_assignments(files, matcher.coursework.assignment.title)
    ask_about_rivals(files)
    attempts = defaultdict(list)
    for file in files:
        if file.submission.writer:
            attempts[file.submission.writer, file.submission.assignment, file.submission.attempt].append(file)
    for attempt in attempts.values():
        choose_the_essay(attempt, known)
    compare_with_earlier_downloads(files, upload.coursework.essays.all())
    return [file for file in files if file.essay.fingerprint not in known]
