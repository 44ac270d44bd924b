"""Assessing an entry: its source, the checks and project memory, brought together for the front ends."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from bearings.catalog import timeline
from bearings.catalog.cache import Table
from bearings.catalog.catalog import Catalog
from bearings.catalog.compare import compare
from bearings.catalog.reading import recorded_root
from bearings.catalog.row import Row, key_of
from bearings.checks.content import content_findings
from bearings.checks.drift import drift
from bearings.checks.place import place_findings
from bearings.checks.recorded import recorded_branch
from bearings.memory.recall import ProjectMemory
from bearings.model.assessment import Assessment, Problem
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Drift, Since
from bearings.model.errors import Unreadable
from bearings.model.finding import Verdict
from bearings.model.item import Item, Section
from bearings.repo.checkout import Checkout
from bearings.resume import marks
from bearings.resume.findings import arranged, said_once
from bearings.resume.items import added_items
from bearings.resume.project_memory import project_memory
from bearings.sources.registry import source
from bearings.state.failures import as_unreadable
from bearings.state.folders import StateError
from bearings.state.log import log_path


class Assessor:
    """Git's facts and project memory are gathered once, so make a new one when either changes."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.project = catalog.project
        self.checkout = Checkout(catalog.project)
        self._rows: dict[str, Row] = {}

    def assess(self, row: Row) -> Assessment:
        self.checkout.start_early()
        return self.with_drift(self.glance(row))

    def assess_checkpoint(self, checkpoint: Checkpoint) -> Assessment:
        """For one that has no row, and so no siblings."""
        glance = self._glance(checkpoint, None)
        return _with_evidence(glance, self._drift(glance.checkpoint, None))

    def glance(self, row: Row) -> Assessment:
        """All but drift: quick enough to show while git is asked."""
        self._rows[row.key] = row
        return self._glance(self.catalog.load(row), row)

    def check(self, row: Row) -> Assessment:
        """All but what it dropped, which a list does not show."""
        glance = self.glance(row)
        return _with_evidence(glance, self._drift(glance.checkpoint, row))

    def check_all(self, rows: Iterable[Row]) -> tuple[dict[str, Assessment], list[Problem]]:
        """By key. One that can no longer be read is a problem, and costs no other."""
        checked, problems = {}, []
        for row in rows:
            try:
                checked[row.key] = self.check(row)
            except Unreadable as error:
                problems.append(Problem(error.path, error.reason))
        return checked, problems

    def with_drift(self, assessment: Assessment) -> Assessment:
        """A glance, completed with all that git and the rest of its thread tell."""
        if assessment.drift:
            return assessment
        key = key_of(assessment.checkpoint)
        row = self._rows.get(key) or self.catalog.reopen(key)
        with ThreadPoolExecutor(1) as beside:  # Both wait mostly for git.
            found = beside.submit(self._drift, assessment.checkpoint, row)
            return _with_evidence(self._with_previous(assessment, row) if row else assessment, found.result())

    def remarked(self, assessment: Assessment) -> Assessment:
        """With the marks that the log holds now. Another window may have made some."""
        markings = marks.read(self.project, assessment.checkpoint, assessment.earlier_ids)
        return arranged(replace(assessment, markings=markings))

    def verdict(self, row: Row) -> Verdict:
        try:
            return self.check(row).verdict
        except Unreadable:
            return Verdict.UNKNOWN

    @cached_property
    def _memory(self) -> ProjectMemory:
        return project_memory(self.project)

    def _glance(self, checkpoint: Checkpoint, row: Row | None) -> Assessment:
        now = _now()
        try:
            checkpoint = source(checkpoint.source).complete(checkpoint, self.project, now)
        except Exception as error:  # What was read is still worth showing.
            checkpoint = replace(
                checkpoint,
                problems=(*checkpoint.problems, f"only partly checked: {as_unreadable(checkpoint.path, error).reason}"),
            )
        later = row.superseded_by if row else None
        findings = [
            *said_once(place_findings(checkpoint, self.project, foreign_author=bool(row and row.author)), self.project),
            *content_findings(checkpoint, now, superseded_by=(later.id, later.title) if later else None),
            *checkpoint.findings,
        ]
        problems = [Problem(path=checkpoint.path, message=message) for message in checkpoint.problems]
        thread = self.catalog.thread(row) if row else []
        assessment = Assessment(
            earlier_ids=tuple(other.id for other in reversed(thread) if row and other.saved < row.saved),
            checkpoint=checkpoint,
            findings=tuple(findings),
            rules=tuple(self._memory.rules),
            related=tuple(self._memory.related(checkpoint)),
            problems=(*problems, *self._memory.problems),
            branch=self.project.branch,
            directory=self._directory(checkpoint),
        )
        try:
            return self.remarked(assessment)
        except StateError as error:
            unread = Problem(str(log_path(self.project.key)), f"Your marks are not shown. {error}")
            return arranged(replace(assessment, problems=(*assessment.problems, unread)))

    def _drift(self, checkpoint: Checkpoint, row: Row | None, kept_as: str = "drift") -> Drift:
        thread = timeline.later(self.catalog, row) if row else []
        return drift(checkpoint, self.checkout, _now(), thread, Table[tuple[bytes, Drift]](self.project.key, kept_as))

    def _with_previous(self, assessment: Assessment, row: Row) -> Assessment:
        earlier = timeline.previous(self.catalog, row, assessment.checkpoint)
        if not earlier:
            return assessment
        previous, carried = earlier.checkpoint, assessment.checkpoint.carried
        if carried and carried.path == previous.path:  # Whatever is missing, the person left out.
            return replace(assessment, previous=previous)
        with suppress(StateError):  # The glance has listed it as a problem.
            previous = replace(previous, items=previous.items + added_items(marks.read(self.project, previous)))
        omitted = compare(previous, assessment.checkpoint).lost
        return replace(assessment, previous=earlier.checkpoint, omitted=self._still_open(omitted, earlier.checkpoint))

    def _still_open(self, items: tuple[Item, ...], note: Checkpoint) -> tuple[Item, ...]:
        """A task that was done and then never mentioned again was not dropped."""
        if not any(item.section == Section.REMAINING for item in items):
            return items
        traces = self._drift(note, None, "earlier drift").traces
        return tuple(item for item in items if item not in traces or traces[item].since != Since.LIKELY_DONE)

    def _directory(self, checkpoint: Checkpoint) -> str:
        """Its worktree is the one that has its branch, else the one that it names, else the one that holds it."""
        project = self.project
        branch = recorded_branch(checkpoint, project)
        with_branch = (str(tree.path) for tree in project.worktrees if branch and tree.branch == branch)
        named = recorded_root(checkpoint, project)
        working_dir = checkpoint.location.working_dir
        root = next(with_branch, None) or named or checkpoint.root or str(project.root)
        if root == named and working_dir and os.path.isdir(working_dir):
            directory = os.path.realpath(working_dir)
            if str(project.root_of(directory)) == root:
                return directory
        return str(project.cwd) if root == str(project.root) else root


def _with_evidence(assessment: Assessment, found: Drift) -> Assessment:
    return arranged(replace(assessment, drift=found, findings=(*assessment.findings, *found.findings)))


def _now() -> datetime:
    return datetime.now().astimezone()
