"""What changed since a checkpoint was saved: the commits, the files, and each file's diff."""

import time
from asyncio import to_thread
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.checks.changes import changed_files, file_diff
from bearings.model.assessment import Assessment
from bearings.model.display import ago, count, one_line
from bearings.model.drift import Commit, Drift, FileChange
from bearings.resume.assess import Assessor
from bearings.tui.documents.document import Diff
from bearings.tui.failures import explained
from bearings.tui.screens.frame import Page
from bearings.tui.screens.full import FullText
from bearings.tui.signs import BAD, CAUTION, CODE, DOT, GOOD, HEADING, MUTED, VERDICTS, muted, spread
from bearings.tui.text import plain, shorten, tail
from bearings.tui.widgets.picker import Picker

_STATUS_STYLES = {"added": GOOD, "modified": MUTED, "deleted": BAD, "renamed": CAUTION}
_ORIGINS = {"committed": "the commit that saved it", "recorded": "as it records", "inferred": "inferred"}
_OWN = "★"
_BAR_WIDTH = 10


class ChangesScreen(Page[None]):
    AUTO_FOCUS = "#files"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "diff", "Diff", priority=True),
        Binding("tab", "app.focus_next", "Commits or files"),
    ]

    def __init__(self, assessor: Assessor, assessment: Assessment) -> None:
        super().__init__(f"What changed since · {assessment.checkpoint.title}")
        self._drift = assessment.drift or Drift()
        self._facts = (assessor.checkout, assessment.checkpoint, self._drift)
        self._commits = Picker(_commit, id="commits")
        self._files = Picker(self._file, id="files")
        self._files_heading = Static(classes="heading")
        self._largest = 1

    def body(self) -> ComposeResult:
        drift = self._drift
        yield Static(_grounds(drift), classes="caption")
        if drift.baseline:
            listed = f"the newest {len(drift.commits):,} are listed" if len(drift.commits) < drift.commit_count else ""
            yield Static(_heading("Commits", drift.commit_count) + muted(listed), classes="heading")
            if drift.commits:
                yield self._commits
            yield self._files_heading
            yield self._files

    def on_mount(self) -> None:
        self.title_bar.aside = VERDICTS[self._drift.verdict](self._drift.verdict)
        if self._drift.baseline:
            self._commits.show(self._drift.commits, lines_each=1)
            self._files_heading.update(muted("Comparing the files…"))
            self._compare()

    @work
    async def _compare(self) -> None:
        with explained(self._fail):
            self._show(await to_thread(changed_files, *self._facts))

    def _fail(self, reason: str) -> None:
        self._files_heading.update()
        self.complaint.say(reason)

    def _show(self, changes: list[FileChange]) -> None:
        self._largest = max(map(_size, changes), default=0) or 1
        self._files_heading.update(_heading("Files", len(changes)) + _totals(changes))
        self._files.show(changes, lines_each=1)
        self.refresh_bindings()

    def _file(self, change: FileChange, width: int) -> list[Content]:
        lead = Content.assemble(
            (f"{_OWN if change.named else ' '} ", CAUTION), (f"{change.status:<9}", _STATUS_STYLES[change.status])
        )
        stat = Content.assemble(_counts(change), " ", self._bar(change)) if width > 50 else _counts(change)
        path = one_line(f"{change.old_path} → {change.path}" if change.old_path else change.path)
        path = tail(path, width - lead.cell_length - stat.cell_length - 1)
        return [spread(lead + plain(path, "bold" if change.named else ""), stat, width)]

    def _bar(self, change: FileChange) -> Content:
        scale = min(1, (_BAR_WIDTH - 1) / self._largest)
        added, removed = (lines and max(1, int(lines * scale)) for lines in (change.added or 0, change.removed or 0))
        return Content.assemble(("+" * added, GOOD), ("-" * removed, BAD)).truncate(_BAR_WIDTH, pad=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "diff" or (bool(self._files.items) and self.focused is self._files)

    @on(Picker.Picked)
    def action_diff(self) -> None:
        if self.check_action("diff", ()):
            self._read(self._files.selected)

    @work(exclusive=True, group="diff")
    async def _read(self, change: FileChange) -> None:
        with explained(self.complaint.say):
            diff = await to_thread(file_diff, *self._facts, change)
            self.open(FullText(change.path, diff or "There is no difference in its text.", form=Diff))


def _grounds(drift: Drift) -> Content:
    reason = plain(shorten(drift.reason))
    if drift.baseline is None:
        return reason + muted("\nWithout the commit that it was saved at, there is nothing to compare.")
    span = [muted("From "), plain(drift.baseline.sha[:7], CODE), muted(f" ({_ORIGINS[drift.baseline.origin]})")]
    if drift.judged_on:
        span += [muted(" to "), plain(drift.judged_on, CODE)]
    return Content.assemble(reason, "\n", *span)


def _heading(title: str, size: int) -> Content:
    return Content.styled(title, HEADING) + muted(f" ({size:,})  " if size else "  none")


def _totals(changes: list[FileChange]) -> Content:
    if not changes:
        return Content()
    added, removed = sum(change.added or 0 for change in changes), sum(change.removed or 0 for change in changes)
    parts = [Content.assemble((f"+{added:,}", GOOD), " ", (f"-{removed:,}", BAD))]
    if named := sum(change.named for change in changes):
        parts.append(Content.styled(f"{_OWN} ", CAUTION) + muted(f"{count(named, 'referenced file')}"))
    return DOT.join(parts)


def _commit(commit: Commit, width: int) -> list[Content]:
    when = ago(time.time() - commit.at.timestamp())
    by = plain(f"{commit.author[:20]} · {when}" if width > 70 else when, MUTED)
    return [spread(Content.assemble("  ", (commit.sha[:7], CODE), "  ", plain(commit.subject)), by, width)]


def _size(change: FileChange) -> int:
    return (change.added or 0) + (change.removed or 0)


def _counts(change: FileChange) -> Content:
    if change.added is None and change.removed is None:
        return muted("binary")
    sides = [(f"+{change.added:,}", GOOD)] if change.added else []
    sides += [(f"-{change.removed:,}", BAD)] if change.removed else []
    return Content(" ").join(Content.styled(*side) for side in sides)
