from pathlib import Path

from hypothesis import settings

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)

PARAGRAPHS = [
    "Our school should start an hour later. Students who sleep well remember more of what they read, and they are "
    "kinder to each other in the halls. José, who rides the first bus, says that he is “never awake” before ten.",
    "It would cost little.",
    "Some people worry about sports. Practice could begin at four and still end before dark for most of the year, "
    "and the well-lit field behind the library is free on every evening except Friday. Coaches in other towns have "
    "made the change without losing a single game.",
    "For these reasons I ask the board to try a later start for one term, and then to ask us how it went.",
]
ESSAY = "\n\n".join(PARAGRAPHS)
