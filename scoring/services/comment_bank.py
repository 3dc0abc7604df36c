"""A teacher's reusable comments."""

from scoring.models import User
from scoring.services import Refused

MOST_COMMENTS, LONGEST_COMMENT = 500, 2000


def bank_of(teacher: User) -> list[str]:
    return sorted(teacher.comment_bank.values_list("text", flat=True), key=str.casefold)


def keep_comment(teacher: User, text: str) -> None:
    if not 0 < len(text) <= LONGEST_COMMENT:
        raise Refused(f"A comment in the bank has from 1 to {LONGEST_COMMENT:,} characters.")
    if not teacher.comment_bank.filter(text=text).exists():
        if teacher.comment_bank.count() >= MOST_COMMENTS:
            raise Refused(f"Your bank is full at {MOST_COMMENTS} comments. Remove one first.")
        teacher.comment_bank.create(text=text)
