"""What the models are told about an assignment."""

from dataclasses import dataclass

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
