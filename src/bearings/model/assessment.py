"""An assessment: a checkpoint with all that was found out about it. The front ends show nothing else."""

from bearings.model.base import Model
from bearings.model.checkpoint import Checkpoint, Memory
from bearings.model.drift import Drift, Verdict
from bearings.model.finding import Finding


class Problem(Model):
    path: str
    message: str


class Assessment(Model):
    checkpoint: Checkpoint
    findings: list[Finding] = []
    """All of them, drift's too, the gravest first."""
    drift: Drift | None = None
    """None until the repository has been consulted."""
    rules: list[str] = []
    """The project's operating rules, quoted from its feedback memories."""
    related: list[Memory] = []
    problems: list[Problem] = []
    branch: str | None = None
    """The branch that the person is on."""
    directory: str = ""
    """Where the work should go on: the entry's own directory if it is there, else the person's."""

    @property
    def verdict(self) -> Verdict:
        return self.drift.verdict if self.drift else "unknown"

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.needs_confirming]

    @property
    def mismatches(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.saved is not None]
