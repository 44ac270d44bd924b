"""The main screen's commands. Each finds what it needs, says why if it cannot, then opens a screen or writes."""

from asyncio import to_thread
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bearings.catalog.row import Row
from bearings.model.assessment import Assessment
from bearings.model.display import count, one_line
from bearings.resume import resolve
from bearings.resume.brief import brief
from bearings.tui import clipboard, editor
from bearings.tui.failures import Refusal
from bearings.tui.screens.changes import ChangesScreen
from bearings.tui.screens.chooser import Chooser
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.frame import Framed
from bearings.tui.screens.full import FullText
from bearings.tui.screens.help import HelpScreen
from bearings.tui.screens.log import LogScreen
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.screens.projects import ProjectSwitcher
from bearings.tui.screens.promote import PromoteDialog
from bearings.tui.screens.recap import RecapScreen
from bearings.tui.screens.resume import ResumeDialog
from bearings.tui.text import shorten

Answer = TypeVar("Answer")


def _open(main: MainScreen, screen: Framed[Answer], then: Callable[[Answer], object] = bool) -> None:
    """`then` is not called if the person backs out."""

    def answered(answer: Answer | None) -> None:
        if answer:
            then(answer)

    if main.is_active:  # Else they have moved on, or clicked twice.
        main.app.push_screen(screen, answered)


def _row(main: MainScreen, doing: str) -> Row:
    main.state.undecided = False
    if main.row is None:
        why = "Select an entry in the list." if main.state.listing.rows else "Press s to save a checkpoint."
        raise Refusal(f"There is nothing to {doing}. {why}")
    return main.row


async def _assessed(main: MainScreen, doing: str) -> Assessment:
    """The selected entry, checked against the repository."""
    row, epoch = _row(main, doing), main.state.epoch
    if main.reading and main.reading.assessment and main.state.is_fresh(row):
        return main.reading.assessment
    return await to_thread(lambda: epoch.assessor().assess(row))


async def _carried(main: MainScreen) -> Assessment | None:
    """The entry that a new checkpoint could start from, if one is selected and can be read."""
    is_unreadable = main.reading and not main.reading.assessment
    return None if main.row is None or is_unreadable else await _assessed(main, "save")


def _recorded(main: MainScreen, done: str) -> None:
    main.notify(done, markup=False)
    main.scanner.scan()


async def choose(main: MainScreen) -> None:
    if choice := main.state.choice:
        _open(main, Chooser(await to_thread(main.state.epoch.assessor), choice), lambda row: main.select(row.key))


async def resume(main: MainScreen, item: int | None = None) -> None:
    assessment = await _assessed(main, "continue")
    _open(main, ResumeDialog(main.state.project, assessment, item, launching=main.launching), main.app.exit)


async def view_full(main: MainScreen) -> None:
    assessment = await _assessed(main, "view")
    entry = assessment.checkpoint
    _open(main, FullText(entry.title, entry.original.text, entry.original.personal_text, path=entry.path))
    await to_thread(resolve.view, main.state.project, assessment)


async def memory(main: MainScreen, number: int) -> None:
    if main.reading and (assessment := main.reading.assessment):
        shown = [*assessment.checkpoint.context.memories, *assessment.related][number]
        _open(main, FullText(shown.name, shown.text, path=shown.path))


async def extra(main: MainScreen, number: int) -> None:
    if main.reading and (assessment := main.reading.assessment):
        shown = assessment.checkpoint.extras[number]
        _open(main, FullText(shown.title, shown.text))


async def ignore(main: MainScreen) -> None:
    row, assessment = _row(main, "ignore"), await _assessed(main, "ignore")
    await to_thread(resolve.unignore if row.ignored else resolve.ignore, main.state.project, assessment)
    title = f"“{one_line(row.title)}”"
    done = f"{title} is on offer again." if row.ignored else f"Ignored {title} until it changes. Press i to undo."
    _recorded(main, done)


async def ignore_older(main: MainScreen) -> None:
    row = _row(main, "keep")
    older = [other for other in main.state.listing.rows if other.saved < row.saved and not other.history]
    if not older:
        raise Refusal("Nothing on offer is older than this entry.")
    question = f"Ignore {count(len(older), 'older entry', 'older entries')}?"
    detail = f"All that was saved before “{one_line(row.title)}” moves to History. Nothing is deleted."
    _open(main, Confirm(question, "Ignore", detail), lambda _: main.action_command("ignore_many", older))


async def ignore_many(main: MainScreen, rows: list[Row]) -> None:
    await to_thread(resolve.ignore_many, main.state.project, rows)
    _recorded(main, f"Ignored {count(len(rows), 'entry', 'entries')}.")


async def cancel_waiting(main: MainScreen) -> None:
    if not main.state.waiting:
        raise Refusal("No choice is waiting for a session.")
    await to_thread(resolve.cancel, main.state.project)
    _recorded(main, "Cancelled. The next session starts without a brief.")


async def changes(main: MainScreen) -> None:
    assessment = await _assessed(main, "compare")
    _open(main, ChangesScreen(await to_thread(main.state.epoch.assessor), assessment))


async def recap(main: MainScreen) -> None:
    _open(main, RecapScreen(main.state.project, await _assessed(main, "recap")))


async def survey(main: MainScreen) -> None:
    _open(main, RecapScreen(main.state.project, await _carried(main), survey=True))


async def copy_brief(main: MainScreen) -> None:
    await _copy(main, "the brief", await to_thread(brief, await _assessed(main, "copy"), None))


async def copy_fix(main: MainScreen, number: int | None = None) -> None:
    findings = main.reading.assessment.findings if main.reading and main.reading.assessment else ()
    fixes = [finding.fix for place, finding in enumerate(findings) if finding.fix and number in (None, place)]
    if not fixes:
        raise Refusal("No finding here has a command that mends it.")
    await _copy(main, f"`{one_line(shorten(fixes[0]))}`", fixes[0])


async def _copy(main: MainScreen, what: str, text: str) -> None:
    main.app.copy_to_clipboard(text)
    way = await to_thread(clipboard.copy, text)
    main.notify(f"Copied {what} with {way}." if way else f"Sent {what} to the terminal's clipboard.", markup=False)


async def edit(main: MainScreen) -> None:
    editor.edit(main.app, _row(main, "edit").path)
    main.scanner.scan()


async def save(main: MainScreen) -> None:
    from bearings.tui.screens.save import SaveDialog

    def saved(path: Path) -> None:
        main.notify(f"Saved {one_line(shorten(str(path)))}", markup=False)
        main.open_ref(str(path))

    _open(main, SaveDialog(main.state.project, await _carried(main)), saved)


async def switch_project(main: MainScreen) -> None:
    switcher = ProjectSwitcher(main.state.project, await _carried(main))
    _open(main, switcher, lambda directory: main.post_message(main.Leaving(directory)))


async def log(main: MainScreen) -> None:
    _open(main, LogScreen(main.state.project))


async def promote(main: MainScreen) -> None:
    _open(main, PromoteDialog(main.state.project))


async def show_help(main: MainScreen) -> None:
    _open(main, HelpScreen())
