"""A class's students, found by name or by their ids in other systems."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from scoring.intake.ids import SCHOOL, kind_of
from scoring.models import Essay, SchoolClass, Student


def words_in_order(name: str) -> list[str]:
    kept = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in "'\u2019")
    return re.findall(r"[^\W\d_]+|\d+", "".join(kept).casefold())


def name_words(name: str) -> frozenset[str]:
    """Ignores order, case, accents and apostrophes: "O'Neil, Zoë" is "zoe oneil"."""
    return frozenset(words_in_order(name))


def could_be(name: str, student: Student) -> bool:
    """Whether a name that came with an id has anything in common with the student's. A group's name has not."""
    given, own = words_in_order(name), name_words(student.name)
    is_run_together = len(given) == 1 and any(given[0].startswith(w) or given[0].endswith(w) for w in own)
    return not given or is_run_together or not own.isdisjoint(given) or own == {"".join(given[-1:] + given[:-1])}


class Directory:
    def __init__(self, school_class: SchoolClass) -> None:
        self.students = {student.pk: student for student in school_class.students.all()}
        self.words = {student: name_words(student.name) for student in self.students.values()}
        self.with_word, self.spelt = defaultdict[str, list[Student]](list), defaultdict[str, set[Student]](set)
        for student, words in self.words.items():
            for word in words:
                self.with_word[word].append(student)
            ordered = words_in_order(student.name)
            for turn in range(len(ordered)):
                self.spelt["".join(ordered[turn:] + ordered[:turn])].add(student)
        # A whole name can be in a text only if its rarest word is, so a common first name costs nothing.
        self.rarest = {
            student: min(words, key=lambda word: len(self.with_word[word]))
            for student, words in self.words.items()
            if words
        }
        self.by_rarest = defaultdict[str, list[Student]](list)
        for student, word in self.rarest.items():
            self.by_rarest[word].append(student)

        self.listed = dict(school_class.known_ids.values_list("key", "student"))
        # Confirming whose an essay is teaches its id, and giving the essay to someone else unteaches it.
        confirmed = defaultdict(set)
        essays = Essay.objects.filter(coursework__school_class=school_class, student__isnull=False).exclude(lms_id="")
        for key, pk in essays.values_list("lms_id", "student").distinct():
            confirmed[key].add(pk)
        known = {key: owners.pop() for key, owners in confirmed.items() if len(owners) == 1} | self.listed
        self.owners = {key: self.students[pk] for key, pk in known.items() if pk in self.students}
        self.ids = defaultdict[Student, list[str]](list)
        for key, student in self.owners.items():
            self.ids[student].append(key)

    def named(self, name: str) -> list[Student]:
        """Those with just this name, in any order, or run together as Canvas has it."""
        words = name_words(name)
        same = {student for student in self.named_in(name) if self.words[student] == words}
        return sorted(same | self.spelt.get("".join(words_in_order(name)), set()), key=lambda student: student.pk)

    def named_in(self, text: str) -> list[Student]:
        words = name_words(text)
        return [one for word in words for one in self.by_rarest.get(word, ()) if self.words[one] <= words]

    def is_part_of_another(self, student: Student) -> bool:
        return any(self.words[student] < self.words[other] for other in self.with_word[self.rarest[student]])

    def owner(self, ids: Iterable[str]) -> Student | None:
        """The one student that these ids point to, unless the same LMS knows that student by another."""
        ids = list(ids)
        found = {self.owners[key] for key in ids if key in self.owners}
        if len(found) != 1:
            return None
        student = found.pop()
        return student if self.is_free(student, ids) else None

    def is_free(self, student: Student, ids: Iterable[str]) -> bool:
        """An LMS has one id for a person, so another id from it is another person."""
        own = self.ids.get(student, [])
        return not any(
            key not in own and kind_of(key) != SCHOOL and kind_of(key) in map(kind_of, own) for key in ids if key
        )
