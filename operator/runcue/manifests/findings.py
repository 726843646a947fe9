"""What is wrong in a manifest, and where."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]

# Nobody reads more errors than this, so a check that has found more may stop looking.
MAX_ERRORS = 100


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    severity: Severity
    message: str
    object: str = ""
    field: str = ""

    def __str__(self) -> str:
        """As compilers write it, so that editors and CI link to the line."""
        parts = (f"{self.file}:{self.line}", self.severity, self.object, self.field, self.message)
        return ": ".join(filter(None, parts))
