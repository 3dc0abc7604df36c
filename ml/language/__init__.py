"""Parsing and proofreading. Import this package before spaCy: it keeps spaCy from loading torch."""

import sys

if "torch" not in sys.modules:
    # thinc imports torch whenever it is installed, which costs seconds and hundreds of megabytes, and the small
    # English pipeline has no use for it. None in sys.modules is Python's way to make an import fail.
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import thinc.compat  # noqa: F401
    finally:
        del sys.modules["torch"]
