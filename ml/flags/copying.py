"""Tells an answer that is the passage's words from one that quotes and explains."""

from ml.analysis import Flag
from ml.context import Context

MOSTLY, NEARLY_ALL = 0.7, 0.85
LEAST_OWN_WORDS = 12  # about a sentence
SMALL_CHANGE = 2  # so few words between two copied stretches are a slip or a disguise


def mostly_copied(text: str, context: Context, copied: list[tuple[int, int]]) -> Flag | None:
    if not copied:
        return None
    edges = [0, *(edge for stretch in copied for edge in stretch), len(text)]
    first, *between, last = (len(text[start:end].split()) for start, end in zip(edges[::2], edges[1::2], strict=True))
    words, own = len(text.split()), first + last + sum(gap for gap in between if gap > SMALL_CHANGE)
    share = 1 - own / words
    may_quote = context.needs_passage and own >= LEAST_OWN_WORDS
    if share <= (NEARLY_ALL if may_quote else MOSTLY):
        return None
    return Flag("copied", f"About {share:.0%} of it is from the task or passage, word for word or nearly so.")
