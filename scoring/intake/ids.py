"""Students' ids in other systems, as "kind:value"."""

CANVAS, MOODLE = "canvas", "moodle"
SCHOOL = "school"  # an email address, a username or a student number, of which a student may have several


def id_key(kind: str, value: str) -> str:
    value = value.strip().removeprefix("'").casefold()  # the apostrophe keeps leading zeros in a spreadsheet
    return f"{kind}:{value}" if value else ""


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def within(key: str, coursework: int) -> str:
    """Moodle numbers its participants afresh in each assignment."""
    return key.replace(":", f" {coursework}:", 1) if kind_of(key) == MOODLE else key


def in_words(key: str) -> str:
    kind, _, value = key.partition(":")
    return f"Canvas {value}" if kind == CANVAS else f"Participant {value}" if kind.startswith(MOODLE) else value
