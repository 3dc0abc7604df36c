"""What reading a file gives: an essay, or the reason why there is none."""

from dataclasses import dataclass

Grid = list[list[str]]  # a table's cells, row by row


class Unreadable(Exception):
    """The message is for the teacher: it names the cause and what to do."""


@dataclass(frozen=True)
class Document:
    id: str  # the file's name without folders, or a table row's id
    path: str  # the full path inside a ZIP, otherwise the same as the id
    text: str = ""  # empty when unreadable
    reason: str | None = None  # None when read
    student: str = ""  # from a table's name column
    from_table: bool = False
    table_in_zip: str = ""  # for a row, its table's path
    student_id: str = ""  # from a table's column of emails, usernames or student ids, casefolded

    @classmethod
    def of_file(cls, path: str, text: str = "", reason: str | None = None) -> Document:
        return cls(id=path.rpartition("/")[2], path=path, text=text, reason=reason)
