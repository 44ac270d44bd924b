"""A checkpoint as current-form Markdown: front matter and eleven sections."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bearings.model.checkpoint import Content, Role
from bearings.model.display import bulleted
from bearings.model.item import Check, Item, Section, keys_of
from bearings.sources.checkpoint import layout
from bearings.sources.checkpoint.layout import NONE, NOT_RECORDED
from bearings.sources.checkpoint.spelling import block, cell, code, item, line, reference, scalar


class GitSummary(NamedTuple):
    """What the file says of git for a person to read. Bearings goes by the commit and the hashes."""

    status: str
    diff_stat: str = ""
    commits: Sequence[str] = ()


def to_markdown(content: Content, git: GitSummary, at: datetime) -> str:
    sections = "".join(f"\n## {title}\n\n{text or NOT_RECORDED}\n" for title, text in _body(content, git))
    head = f"---\n{_front_matter(content, git, at)}{layout.HASH_KEY}: "
    rest = f"\n---\n\n# {line(content.title)}\n{sections}"
    return head + layout.content_hash(head + rest) + rest


def _front_matter(content: Content, git: GitSummary, at: datetime) -> str:
    progress, location = content.overview.progress, content.location
    hashes = [f"{digest or layout.DELETED} {path}" for path, digest in content.references.hashes.items()]
    values = {
        "status": _value(content.overview.status),
        "branch": _value(content.location.branch),
        # Two checkpoints of one second must still have an order.
        "timestamp": f" {at.isoformat(timespec='milliseconds' if at.microsecond else 'seconds')}",
        "current_objective": _value(content.overview.objective),
        "next_command": _value(content.overview.next_command),
        "files_modified": _values(content.references.uncommitted),
        "last_commits": _values(git.commits),
        "schema": f" {layout.SCHEMA}",
        "title": _value(content.title),
        "progress": progress and _value(f"{progress.done}/{progress.total} {progress.label}"),
        "commit": location.commit and _value(location.commit),
        "worktree": location.worktree and _value(location.worktree),
        "working_dir": location.working_dir and _value(location.working_dir),
        "file_hashes": _values(hashes),
        **_carried(content),
    }
    return "".join(f"{key}:{value}\n" for key, value in values.items() if value)


def _carried(content: Content) -> dict[str, str]:
    """What items bring from the note that they were carried from. The sections' own form has no place for it."""
    carried, items = content.carried, content.items_in(*Section)
    keyed = list(zip(keys_of(items), items, strict=True))
    scalars = {
        "carried_from": carried and carried.path,
        "carried_commit": carried and carried.commit,
        "carried_at": carried and carried.at and carried.at.isoformat(timespec="seconds"),
    }
    lists = {
        "new_items": sorted(carried.new_keys) if carried else [],
        "inferred_items": [key for key, each in keyed if each.inferred],
        "item_groups": [f"{key} {each.group}" for key, each in keyed if each.group],
        "declared_files": list(content.references.declared),
    }
    return {key: _value(text) for key, text in scalars.items() if text} | {
        key: _values(texts) for key, texts in lists.items() if texts
    }


def _value(text: str | None) -> str:
    return f" {scalar(text) if text else NONE}"


def _values(texts: Sequence[str]) -> str:
    return "".join(f"\n  - {scalar(text)}" for text in texts) or " []"


def _body(content: Content, git: GitSummary) -> list[tuple[str, str]]:
    overview = content.overview
    goal = _labelled({layout.GOAL: overview.objective, layout.NEXT_ACTION: overview.next_action})
    why = {layout.REASON: overview.next_command_reason, layout.PRECONDITIONS: overview.next_command_preconditions}
    *lists, risks = ((title, _section(content, section)) for section, title in layout.TITLES.items())
    return [
        ("Summary", block(overview.summary or "", [NOT_RECORDED])),
        ("Current Objective", bulleted([*goal, *_facts(content.facts)])),
        ("Git Snapshot", _git_snapshot(content.location.branch, git)),
        *lists,
        ("Next Command", bulleted([*_command(overview.next_command), *_labelled(why)])),
        risks,
        (layout.NOTES, "\n\n".join(_notes(content))),
    ]


def _section(content: Content, section: Section) -> str:
    items = content.items_in(section)
    if not content.records(section):
        return ""
    if section == Section.BLOCKERS:
        blockers = [cell(blocker.written, [NONE]) for blocker in items] or [NONE]
        return _table(("Blocker", "Owner", "Needed Decision / Action"), [(text, "", "") for text in blockers])
    if not items:
        return NONE
    if section == Section.COMPLETED:
        return _table(("Area", "Status", "Evidence"), [(cell(done.written), "done", "") for done in items])
    if section == Section.VALIDATION:
        return _table(("Check", "Command / Evidence", "Result", "Notes"), list(map(_check, items)))
    return bulleted(_task(each) if section == Section.REMAINING else item(each.written) for each in items)


def _check(named: Item) -> tuple[str, ...]:
    check = named.check or Check()
    return cell(named.written), code(cell(check.command or "")), check.result, cell(check.detail or "")


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    header, *body = (f"| {' | '.join(row)} |" for row in (columns, *rows))
    return "\n".join([header, "|---" * len(columns) + "|", *body]) if rows else ""


def _labelled(values: Mapping[str, str | None]) -> list[str]:
    return [f"{label}: {item(text)}" for label, text in values.items() if text]


def _facts(facts: Mapping[str, str]) -> list[str]:
    return [
        f"{line(label, (layout.GOAL, layout.NEXT_ACTION)).replace(':', reference(':'))}: {item(value)}"
        for label, value in facts.items()
    ]


def _command(command: str | None) -> list[str]:
    return [f"{layout.COMMAND}: {code(line(command))}"] if command else []


def _git_snapshot(branch: str | None, git: GitSummary) -> str:
    commits = "".join(f"\n  - {code(line(commit))}" for commit in git.commits) or f" {NONE}"
    lines = {"Branch": branch or NONE, "Status summary": git.status, "Diff stat": git.diff_stat or NONE}
    return bulleted([*(f"{name}: {line(text)}" for name, text in lines.items()), f"Last commits:{commits}"])


def _task(task: Item) -> str:
    first, newline, rest = item(task.written).partition("\n")
    if first.endswith(tuple(filter(None, layout.STATE_MARKS.values()))):
        first = first[:-1] + reference(")")
    return f"[ ] {first}{layout.STATE_MARKS[task.state]}{newline}{rest}"


def _notes(content: Content) -> Iterable[str]:
    extras, references = content.extras, content.references
    if extras and (extras[0].title, extras[0].role) == (layout.NOTES, Role.OTHER) and extras[0].text:
        yield block(extras[0].text, [NOT_RECORDED])
        extras = extras[1:]
    for title, paths in ((layout.FILES, references.files), (layout.READING, references.reading)):
        if paths or (title == layout.FILES and references.recorded):
            yield f"### {title}\n\n{bulleted(code(line(path)) for path in paths) or NONE}"
    for extra in extras:
        role = "" if extra.role == Role.OTHER else f" <!-- {extra.role} -->"
        yield f"### {line(extra.title, layout.FILE_LISTS)}{role}\n\n{block(extra.text)}"
