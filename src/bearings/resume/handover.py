"""Handing over: the brief as it is true at this moment, and in the place where the agent starts."""

from dataclasses import dataclass

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import key_of
from bearings.model.assessment import Assessment
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.repo.project import Project, locate
from bearings.resume import resolve
from bearings.resume.assess import Assessor
from bearings.resume.brief import brief, shortened
from bearings.resume.quoting import HOOK_LIMIT, units


@dataclass(frozen=True, slots=True)
class Preview:
    text: str
    size: int
    limit: int
    """What a hook can carry. Both are in UTF-16 units."""
    cut: tuple[str, ...]
    """The headings of the parts that a hook would get shortened, or not at all."""


@dataclass(frozen=True, slots=True)
class Handover:
    project: Project
    assessment: Assessment
    """As seen from where the person is."""
    there: Assessment
    """As seen from where the agent starts."""
    new_warnings: tuple[Finding, ...] = ()
    """Those that the person has not seen, and should be asked about."""

    def brief(self, direction: str | None) -> str:
        return brief(self.there, direction)

    def preview(self, direction: str | None, limit: int = HOOK_LIMIT) -> Preview:
        text = self.brief(direction)
        size = units(text)
        return Preview(text, size, limit, shortened(self.there, direction, limit) if size > limit else ())

    def proceed(self, direction: str, *, wait: bool = True) -> str:
        """Log the Continue, and return its brief."""
        text = self.brief(direction)
        resolve.proceed(self.project, self.assessment, direction, wait=wait)
        return text


def prepare(project: Project, assessment: Assessment, *, here: bool = False) -> Handover:
    """For an assessment that has just been made. With `here`, the agent starts where the person is."""
    if here or assessment.directory in ("", str(project.cwd)):
        assessment = resolve.staying(project, assessment)
        return Handover(project, assessment, assessment)
    destination = locate(assessment.directory)
    there = resolve.staying(destination, _assessed_again(destination, assessment))
    return Handover(project, assessment, there, _unseen(assessment, there))


def reread(project: Project, seen: Assessment, *, here: bool = False) -> Handover:
    """For one that has been on the screen: the entry, its marks and the working tree are read again."""
    project = locate(project.cwd)
    fresh = prepare(project, _assessed_again(project, seen), here=here)
    return Handover(project, fresh.assessment, fresh.there, _unseen(seen, fresh.assessment, fresh.there))


def _assessed_again(project: Project, assessment: Assessment) -> Assessment:
    catalog, checkpoint = Catalog(project), assessment.checkpoint
    row = catalog.reopen(key_of(checkpoint))
    if row is None:
        raise Unreadable(checkpoint.path, "it is gone, or can no longer be read", "Choose another checkpoint.")
    return Assessor(catalog).assess(row)


def _unseen(seen: Assessment, *fresh: Assessment) -> tuple[Finding, ...]:
    known = {(finding.code, finding.message, finding.evidence) for finding in seen.findings}
    warnings = {(each.code, each.message, each.evidence): each for found in fresh for each in found.warnings}
    return tuple(finding for said, finding in warnings.items() if said not in known)
