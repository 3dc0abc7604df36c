"""What the models are told about an assignment."""

import hashlib
import json
from dataclasses import astuple, dataclass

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


def text_key(text: str, context: Context, *more: int) -> str:
    """Keys are stored, so the same arguments must give the same one in every release."""
    return hashlib.sha256(json.dumps([text, *astuple(context), *more]).encode()).hexdigest()
