"""A checkpoint as current-form Markdown: front matter and eleven sections."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bearings.model.legacy import Checkpoint, Section, Task
from bearings.sources.checkpoint import layout
from bearings.sources.checkpoint.layout import NONE, NOT_RECORDED
from bearings.sources.checkpoint.spelling import block, cell, code, item, line, reference, scalar


class GitSummary(NamedTuple):
    """What the file says of git for a person to read. Bearings goes by the commit and the hashes."""

    status: str
    diff_stat: str = ""
    commits: Sequence[str] = ()


def to_markdown(checkpoint: Checkpoint, git: GitSummary, at: datetime) -> str:
    sections = "".join(f"\n## {title}\n\n{text or NOT_RECORDED}\n" for title, text in _body(checkpoint, git).items())
    head = f"---\n{_front_matter(checkpoint, git, at)}{layout.HASH_KEY}: "
    rest = f"\n---\n\n# {line(checkpoint.title)}\n{sections}"
    return head + layout.content_hash(head + rest) + rest


def _front_matter(checkpoint: Checkpoint, git: GitSummary, at: datetime) -> str:
    progress = checkpoint.progress
    hashes = [f"{digest or layout.DELETED} {path}" for path, digest in checkpoint.file_hashes.items()]
    values = {
        "status": _value(checkpoint.status),
        "branch": _value(checkpoint.branch),
        # Two checkpoints of one second must still have an order.
        "timestamp": f" {at.isoformat(timespec='milliseconds' if at.microsecond else 'seconds')}",
        "current_objective": _value(checkpoint.objective),
        "next_command": _value(checkpoint.next_command),
        "files_modified": _values(checkpoint.uncommitted),
        "last_commits": _values(git.commits),
        "schema": f" {layout.SCHEMA}",
        "title": _value(checkpoint.title),
        "progress": progress and _value(f"{progress.done}/{progress.total} {progress.label}"),
        "commit": checkpoint.commit and _value(checkpoint.commit),
        "worktree": checkpoint.worktree and _value(checkpoint.worktree),
        "working_dir": checkpoint.working_dir and _value(checkpoint.working_dir),
        "file_hashes": _values(hashes),
    }
    return "".join(f"{key}:{value}\n" for key, value in values.items() if value)


def _value(text: str | None) -> str:
    return f" {scalar(text) if text else NONE}"


def _values(texts: Sequence[str]) -> str:
    return "".join(f"\n  - {scalar(text)}" for text in texts) or " []"


def _body(checkpoint: Checkpoint, git: GitSummary) -> dict[str, str]:
    def listed(name: str, text: str) -> str:
        return text or (NONE if name in checkpoint.says_none else "")

    checks = [
        (cell(check.check), code(cell(check.command or "")), check.result, cell(check.detail or ""))
        for check in checkpoint.validation
    ]
    done = [(cell(text), "done", "") for text in checkpoint.completed]
    blockers = [(cell(text, [NONE]), "", "") for text in checkpoint.blockers]
    if not blockers and "blockers" in checkpoint.says_none:
        blockers = [(NONE, "", "")]
    return {
        "Summary": block(checkpoint.summary or "", [NOT_RECORDED]),
        "Current Objective": _bullets([*_labelled(checkpoint, layout.OBJECTIVE_LABELS), *_facts(checkpoint.facts)]),
        "Git Snapshot": _git_snapshot(checkpoint.branch, git),
        "Progress State": listed("completed", _table(("Area", "Status", "Evidence"), done)),
        "Decisions Made": listed("decisions", _bullets(map(item, checkpoint.decisions))),
        "Validation State": listed("validation", _table(("Check", "Command / Evidence", "Result", "Notes"), checks)),
        "Remaining Work": listed("remaining", _bullets(map(_task, checkpoint.remaining))),
        "Blockers": _table(("Blocker", "Owner", "Needed Decision / Action"), blockers),
        "Next Command": _bullets([*_command(checkpoint.next_command), *_labelled(checkpoint, layout.COMMAND_LABELS)]),
        "Handoff Risks": listed("risks", _bullets(map(item, checkpoint.risks))),
        layout.NOTES: "\n\n".join(_notes(checkpoint)),
    }


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {text}" for text in items)


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    header, *body = (f"| {' | '.join(row)} |" for row in (columns, *rows))
    return "\n".join([header, "|---" * len(columns) + "|", *body]) if rows else ""


def _labelled(checkpoint: Checkpoint, labels: Mapping[str, str]) -> list[str]:
    return [f"{label}: {item(text)}" for label, field in labels.items() if (text := getattr(checkpoint, field))]


def _facts(facts: Mapping[str, str]) -> list[str]:
    return [
        f"{line(label, layout.OBJECTIVE_LABELS).replace(':', reference(':'))}: {item(value)}"
        for label, value in facts.items()
    ]


def _command(command: str | None) -> list[str]:
    return [f"{layout.COMMAND_LABEL}: {code(line(command))}"] if command else []


def _git_snapshot(branch: str | None, git: GitSummary) -> str:
    commits = "".join(f"\n  - {code(line(commit))}" for commit in git.commits) or f" {NONE}"
    return _bullets(
        [
            f"Branch: {line(branch or NONE)}",
            f"Status summary: {line(git.status)}",
            f"Diff stat: {line(git.diff_stat or NONE)}",
            f"Last commits:{commits}",
        ]
    )


def _task(task: Task) -> str:
    first, newline, rest = item(task.text).partition("\n")
    if first.endswith(tuple(layout.STATE_MARKS.values())):
        first = first[:-1] + reference(")")
    return f"[ ] {first}{layout.STATE_MARKS.get(task.state, '')}{newline}{rest}"


def _notes(checkpoint: Checkpoint) -> Iterable[str]:
    sections = checkpoint.sections
    if sections and (sections[0].title, sections[0].role) == (layout.NOTES, "other") and sections[0].text:
        yield block(sections[0].text, [NOT_RECORDED])
        sections = sections[1:]
    for title, field in layout.FILE_LISTS.items():
        if (paths := getattr(checkpoint, field)) or field in checkpoint.says_none:
            yield f"### {title}\n\n{_bullets(code(line(path)) for path in paths) or NONE}"
    yield from map(_section, sections)


def _section(section: Section) -> str:
    role = "" if section.role == "other" else f" <!-- {section.role} -->"
    return f"### {line(section.title, layout.FILE_LISTS)}{role}\n\n{block(section.text)}"
