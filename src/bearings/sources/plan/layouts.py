"""Where each plan tool keeps a piece of work, and which of its files and headings say what."""

from typing import NamedTuple

from bearings.model.item import Section

MAIN = ""
"""Stands for the file with the tasks."""


class Lookup(NamedTuple):
    """The parts of one file that go into a section: those that the reader knows as such, and `headings`."""

    section: Section
    file: str
    headings: tuple[str, ...] = ()


class Pointer(NamedTuple):
    """How a tool names the plan that it is working on."""

    variable: str
    file: str
    key: str = ""
    """If the file is JSON."""
    below: str = ""
    """The folder that the name starts from."""


class Layout(NamedTuple):
    tool: str
    holders: tuple[str, ...]
    """Each folder in these is a plan. Without `files`, each Markdown file in them is."""
    files: tuple[str, ...] = ()
    """A plan's files: the one with the tasks, then the others from the last written to the first."""
    starts_with_tasks: bool = False
    """Its other files are no plan without the tasks, and all of them may also lie at the top of the project."""
    shared_holder: str = ""
    """A holder that is not the tool's alone. A plan there must match `signature` in its first lines."""
    signature: str = ""
    pointer: Pointer | None = None
    goal: tuple[tuple[str, str], ...] = ()
    """Files and headings, in the order tried."""
    lookups: tuple[Lookup, ...] = ()
    research: str = ""
    """A file in which each decision has a `Decision:` label."""
    unit: str = ""
    """A pattern for the headings that are tasks themselves. The boxes under them are only their steps."""
    queued: str = ""
    """A box that elsewhere means "in progress"."""
    ledgers: str = ""
    """The folder with a `NAME/progress.md` for each plan that is under way."""
    checklists: str = ""
    """A folder in the plan's, whose boxes are no tasks."""
    extras: tuple[str, ...] = ()
    """Headings in the main file that are shown as they are."""
    resumed_by: str = ""
    """For a tool that has no command."""
    commands: tuple[tuple[str, str], ...] = ()
    """Paths and commands. The first whose path is in the project resumes the plan."""
    steps: tuple[str, ...] = ()
    """For each of `files`, the step that follows when it is the last one written."""


LAYOUTS = (
    Layout(
        "Kiro",
        holders=(".kiro/specs",),
        files=("tasks.md", "design.md", "requirements.md", "bugfix.md"),
        goal=(("requirements.md", "Introduction"), ("bugfix.md", "Introduction"), ("design.md", "Overview")),
        lookups=(Lookup(Section.DECISIONS, "design.md"), Lookup(Section.RISKS, "design.md")),
        queued="[~]",
        resumed_by="Start task, in Kiro's view of tasks.md",
    ),
    Layout(
        "spec-kit",
        holders=("specs", ".specify/specs"),
        files=("tasks.md", "plan.md", "research.md", "spec.md"),
        shared_holder="specs",
        signature=r"(?m)^# (?:Tasks|Implementation Plan|Feature)\b|^\s*- \[.\] \**T\d{3}|^\*\*Feature Branch",
        pointer=Pointer("SPECIFY_FEATURE_DIRECTORY", ".specify/feature.json", key="feature_directory"),
        goal=(("plan.md", "Summary"), ("spec.md", "Input"), ("spec.md", "Problem")),
        lookups=(
            Lookup(Section.DECISIONS, "spec.md", ("Clarifications",)),
            Lookup(Section.RISKS, "spec.md", ("Assumptions",)),
            Lookup(Section.RISKS, "plan.md", ("Complexity Tracking",)),
        ),
        research="research.md",
        checklists="checklists",
        commands=((".claude/skills/speckit-implement", "/speckit-{step}"), ("", "/speckit.{step}")),
        steps=("implement", "tasks", "plan", "plan"),
    ),
    Layout(
        "OpenSpec",
        holders=("openspec/changes",),
        files=("tasks.md", "design.md", "proposal.md"),
        goal=(("proposal.md", "Why"),),
        lookups=(
            Lookup(Section.DECISIONS, "design.md"),
            Lookup(Section.RISKS, "design.md", ("Risks / Trade-offs", "Open Questions")),
        ),
        commands=(
            (".claude/commands/opsx", "/opsx:apply {name}"),
            (".cursor/commands/opsx-apply.md", "/opsx-apply {name}"),
            (".claude/commands/openspec", "/openspec:apply {name}"),
            ("", "/opsx:apply {name}"),
        ),
    ),
    Layout(
        "superpowers",
        holders=("docs/superpowers/plans", "docs/plans"),
        shared_holder="docs/plans",
        signature=r"(?m)^>.*superpowers:\w",
        goal=((MAIN, "Goal"),),
        lookups=(Lookup(Section.DECISIONS, MAIN, ("Architecture",)), Lookup(Section.RISKS, MAIN)),
        unit=r"(?i)\W*(?:task|任务|タスク)\s*([A-Z]?\d+(?:\.\d+)*[a-z]?)(?![\w-])",
        ledgers=".superpowers/sdd",
        extras=("Global Constraints",),
        commands=(("", "/superpowers:executing-plans {path}"),),
    ),
    Layout(
        "planning-with-files",
        holders=(".planning",),
        files=("task_plan.md", "findings.md", "progress.md"),
        starts_with_tasks=True,
        resumed_by="Its hooks give the plan to each new session",
        pointer=Pointer("PLAN_ID", ".planning/.active_plan", below=".planning"),
        goal=((MAIN, "Goal"),),
        lookups=(
            Lookup(Section.DECISIONS, MAIN),
            Lookup(Section.DECISIONS, "findings.md", ("Technical Decisions",)),
            Lookup(Section.RISKS, MAIN, ("Errors Encountered", "Key Questions")),
            Lookup(Section.VALIDATION, MAIN),
            Lookup(Section.VALIDATION, "progress.md", ("Test Results",)),
        ),
    ),
)
