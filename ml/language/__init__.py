"""Parsing and proofreading. Import this package before spaCy: it keeps spaCy from loading torch."""

from ml.imports import hidden

# thinc imports torch whenever it is installed, which costs seconds and hundreds of megabytes.
with hidden("torch"):
    import thinc.compat  # noqa: F401
