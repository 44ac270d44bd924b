"""A finding is one thing worth knowing before resuming, with its way out. The verdict is what they add up to."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    CURRENT = "current"
    DRIFTED = "drifted"
    STALE = "stale"
    UNKNOWN = "unknown"


class Severity(StrEnum):
    NOTE = "note"
    WARNING = "warning"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    message: str
    fix: str | None = None
    """A shell command, quoted and ready to paste. It is shown, never run."""
    advice: str | None = None
    """The way out in words, where no command is one."""
    evidence: tuple[str, ...] = ()
    unlisted: int = 0
    """How many more lines of evidence there would be."""
    saved: str | None = None
    present: str | None = None
    """With `saved`, the two sides of a mismatch. The status bar highlights each finding that has them."""
    implied: bool = False
    """Another finding says the same, with the same way out, so only the JSON and the log list this one."""

    @property
    def needs_confirming(self) -> bool:
        return self.severity != Severity.NOTE

    def first_evidence(self, most: int, *, beside: str = "") -> list[str]:
        """With a count of the rest. A line that the text `beside` it has word for word is left out."""
        said = f" {beside.replace(',', '').removesuffix('.')} "
        lines = [line for line in self.evidence if f" {line} " not in said]
        more = len(lines[most:]) + self.unlisted
        return lines[:most] + [f"and {more:,} more"] * bool(more)
