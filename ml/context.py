"""What the models are told about an assignment."""

import hashlib
import json
import re
from dataclasses import astuple, dataclass
from functools import lru_cache

from ml.punctuation import straighten

KINDS = ("argument", "explanation", "narrative", "source-response", "summary")


@dataclass(frozen=True)
class Context:
    task: str = ""
    passage: str = ""
    kind: str = "argument"

    @property
    def family(self) -> str:
        """Which hat scores this kind of writing. Only the essay family is tagged for discourse elements."""
        return self.kind if self.kind in ("narrative", "summary") else "essay"

    @property
    def needs_passage(self) -> bool:
        return self.kind in ("summary", "source-response")


@lru_cache(maxsize=16)
def given_words(context: Context) -> frozenset[str]:
    """Those of the task and passage in lower case. One with a hyphen or an apostrophe counts whole and in parts."""
    text = straighten(f"{context.task}\n{context.passage}").lower()
    return frozenset(re.findall(r"[^\W\d_]+", text) + re.findall(r"[^\W\d_]+['-][^\W\d_]+", text))


def text_key(text: str, context: Context, *more: int) -> str:
    """Keys are stored, so the same arguments must give the same one in every release."""
    return hashlib.sha256(json.dumps([text, *astuple(context), *more]).encode()).hexdigest()
