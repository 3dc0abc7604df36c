"""What the models are told about an assignment."""

from dataclasses import dataclass

KINDS = ("argument", "explanation", "narrative", "source-response", "summary")


@dataclass(frozen=True)
class Context:
    task: str = ""
    passage: str = ""
    kind: str = "argument"
