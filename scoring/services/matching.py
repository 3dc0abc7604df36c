"""Decides whose essay a file is. Anything short of certain is left for the teacher to confirm."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import PurePosixPath

from scoring.intake.documents import Document
from scoring.intake.formats import BUNDLES, extension
from scoring.intake.heading import stated_name
from scoring.intake.ids import CANVAS, in_words, kind_of, within
from scoring.intake.lms import Submission
from scoring.intake.roster import natural_order
from scoring.models import Coursework, Student
from scoring.services.directory import Directory, could_be, name_words

# Words that people add to a file's name, and that belong to nobody.
FILLER = frozenset(
    """assignment copy document draft essay essays final homework late of revised revision the untitled
    v version""".split()
)
NAMESAKES = "More than one student has this name."


@dataclass(frozen=True)
class Match:
    student: Student | None
    guess: str = ""
    doubt: str = ""


class Matcher:
    def __init__(self, coursework: Coursework) -> None:
        self.coursework, self.directory = coursework, Directory(coursework.school_class)
        self.filler = FILLER | name_words(coursework.assignment.title)

    def match(self, one: Submission, heading: list[str]) -> Match:
        key, stated = within(one.id, self.coursework.pk), stated_name(heading)
        if owner := self.directory.owner([key]):
            return self.by_id(one, key, owner)
        if one.is_anonymous:
            return Match(None, doubt="The LMS hid the writer's name.")
        if key and not one.document.from_table:
            return self.suggest(one, key, stated)
        match = self.by_name(one.document, one.name, heading)
        if match.student and "@" in key and any("@" in known for known in self.directory.ids[match.student]):
            return Match(None, match.student.name, f"It came from {in_words(key)}, which is not their known address.")
        return match

    def by_id(self, one: Submission, key: str, owner: Student) -> Match:
        named, given, own = self.directory.named(one.name), name_words(one.name), name_words(owner.name)
        # Students type their own ids into forms, where a slip can give a sibling's.
        fits = (given <= own or own <= given) if one.document.from_table else could_be(one.name, owner)
        if owner in named or (fits and not named):
            return Match(owner)
        # Canvas files a group's work under one member's id. Moodle's number for a group is nobody's.
        guess = named[0].name if len(named) == 1 else owner.name * (not named and kind_of(key) == CANVAS)
        return Match(None, guess, f"It has {owner}'s id, but the name “{one.name}”.")

    def suggest(self, one: Submission, key: str, stated: str) -> Match:
        """Confirming this will teach an id, which then steers marks into the gradebook, so a name is not enough."""
        named = self.directory.named(one.name)
        free = [student for student in named if self.directory.is_free(student, [key])]
        if len(free) == 1:
            return Match(None, free[0].name, f"The name matches, and the id is new ({in_words(key)}).")
        if named:
            cause = NAMESAKES if free else f"The {named[0]} of this class has another id."
            return Match(None, "", f"{cause} This one is {one.name}, {in_words(key)}.")
        name = natural_order(one.document.student or one.name)
        is_stated = stated and kind_of(key) == CANVAS and could_be(one.name, Student(name=stated))
        return Match(None, stated if is_stated else name, f"Nobody in the class has this name ({in_words(key)}).")

    def by_name(self, document: Document, name: str, heading: list[str]) -> Match:
        path, named_in = PurePosixPath(document.path), self.directory.named_in
        # Folders above the one that names a student are the teacher's own: "Period 3/Ann Lee.docx".
        own_path = " ".join(dropwhile(lambda part: not named_in(part), [*path.parent.parts, path.stem]))
        label = name or document.student or (document.id if document.from_table else own_path)
        named, stated = named_in(label), stated_name(heading)
        candidates = set(named + named_in(" ".join(heading)))
        if len(candidates) == 1:
            student = candidates.pop()
            if not name_words(stated) <= name_words(student.name):
                return Match(None, student.name, f"The name at the top is “{stated}”.")
            return Match(student) if named and self.is_only_name(label, student) else Match(None, student.name)
        if candidates:
            names = sorted({student.name for student in candidates})
            return Match(None, "", f"It names {' and '.join(names[:3])}." if names[1:] else NAMESAKES)
        if name or document.from_table:
            return Match(None, natural_order(label))
        if document.reason and extension(document.path) in BUNDLES:
            return Match(None)
        guesses = [stated, *map(self.without_filler, [path.stem, *reversed(path.parent.parts)])]
        return Match(None, next(filter(None, guesses), ""))

    def without_filler(self, label: str) -> str:
        return " ".join(word for word in re.split(r"[_\s]+", label) if not name_words(word) <= self.filler)

    def is_only_name(self, label: str, student: Student) -> bool:
        """A further word may be part of another name: "Mary Ann Lee" need not be Ann Lee."""
        own = name_words(student.name)
        if own <= self.filler or self.directory.is_part_of_another(student):
            return False
        further = name_words(label) - own
        # A lone number or first name is too easily matched by chance, so it has to be the whole label.
        return not further if len(own) == 1 else all(word in self.filler or word.isdigit() for word in further)
