"""Whether the code has changed since a checkpoint's checks passed."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bearings.checks.concern import Concern
from bearings.checks.kinds import is_code, is_source
from bearings.checks.later import LaterChanges
from bearings.checks.wording import evidence, labelled, some
from bearings.model.display import count, headline
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result
from bearings.repo import disk, edits
from bearings.repo.edits import Edit

_EXAMPLES = 5
_MOST_COMMITS = 100


def validation_stale(later: LaterChanges, concern: Concern) -> Finding | None:
    passed = [item for item in later.checkpoint.items if item.check and item.check.result == Result.PASS]
    if not passed:
        return None

    def matters(edit: Edit) -> bool:
        counts = is_code(edit.path, tracked=edit.kind != "untracked")
        return counts and edit.path not in later.own and not concern.is_another_package(edit.path)

    named = set(later.followed)

    def most_telling_first(changes: Iterable[Edit]) -> Iterator[str]:
        """By its name alone, a lock file would come before the source. There may be thousands, so this is lazy."""
        no_litter = (edit for edit in changes if edit.kind != "untracked" or is_source(edit.path))
        ordered = sorted(no_litter, key=lambda edit: edit.path not in named)
        yield from (edit.path for edit in ordered if is_source(edit.path) and matters(edit))
        yield from (edit.path for edit in ordered if not is_source(edit.path) and matters(edit))

    code = most_telling_first((later.committed | later.uncommitted).values())
    since_the_save = list(islice(filter(later.change, code), _EXAMPLES))
    changes = {
        item: list(most_telling_first(_since_it_ran(item, item.check.at.timestamp(), later)))
        if item.check and item.check.at
        else since_the_save
        for item in passed
    }
    outdated = [item for item in passed if changes[item]]
    if not outdated:
        return None
    examples = list(dict.fromkeys(path for item in outdated for path in changes[item]))[:_EXAMPLES]
    return Finding(
        code="validation-stale",
        severity=Severity.WARNING,
        message=f"{count(len(outdated), 'check')} passed before the code changed, in {some(examples[:1])}"
        + (" and elsewhere" if examples[1:] else ""),
        evidence=evidence(f"changed: {path}" for path in examples)
        + evidence(f"passed: {_describe(item)}" for item in outdated),
        advice="Run the checks again.",
    )


def _since_it_ran(item: Item, at: float, later: LaterChanges) -> list[Edit]:
    """The edits after a check that has a time of its own. Models' times are loose, so its report's commit is better."""
    recent = later.checkout.ask(edits.log, f"--max-count={_MOST_COMMITS}", later.subject.tip)
    report = later.paths.resolve(item.path) if item.path else None
    reported = (n for n, commit in enumerate(recent) if any(edit.path == report for edit in commit.edits))
    end = None if report in later.uncommitted else next(reported, None)
    commits = [commit for commit in recent if commit.at > at] if end is None else recent[:end]
    at = at if end is None else recent[end].at
    uncommitted = [edit for edit in later.uncommitted.values() if disk.touched_at(later.folder, edit.path) > at]
    return [*uncommitted, *(edit for commit in commits for edit in commit.edits)]


def _describe(item: Item) -> str:
    name, command = labelled(item), item.check and item.check.command
    return f"{name} ({headline(command)})" if command and command not in name else name
