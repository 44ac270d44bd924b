"""The main screen's commands. Each finds what it needs, says why if it cannot, then opens a screen or writes."""

import os
from asyncio import to_thread
from functools import partial
from pathlib import Path

from bearings.catalog.row import Row
from bearings.catalog.timeline import previous
from bearings.checks.changes import commit_diff
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count, one_line
from bearings.model.item import Item
from bearings.resume import resolve
from bearings.resume.handover import reread
from bearings.tui import clipboard, editor
from bearings.tui.documents.document import Diff
from bearings.tui.failures import Refusal
from bearings.tui.places import Place, place_of
from bearings.tui.screens.changes import ChangesScreen
from bearings.tui.screens.chooser import Chooser
from bearings.tui.screens.compare import CompareScreen
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.decisions import DecisionsScreen
from bearings.tui.screens.entry_picker import Choices, EntryPicker
from bearings.tui.screens.frame import Framed
from bearings.tui.screens.full import FullText
from bearings.tui.screens.help import HelpScreen
from bearings.tui.screens.log import LogScreen
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.screens.main.state import Step
from bearings.tui.screens.overview.board import Board
from bearings.tui.screens.overview.screen import Destination, Overview
from bearings.tui.screens.promote import PromoteDialog
from bearings.tui.screens.recap import RecapScreen
from bearings.tui.screens.resume import ResumeDialog
from bearings.tui.screens.timeline import TimelineScreen
from bearings.tui.screens.warnings import ask_again, news
from bearings.tui.text import shorten, unmarked
from bearings.tui.widgets.entries import FINISHED


def _row(main: MainScreen, doing: str) -> Row:
    main.state.undecided = False
    if main.row is None:
        why = "Select an entry in the list." if main.state.listing.rows else "Press s to save a checkpoint."
        raise Refusal(f"There is nothing to {doing}. {why}")
    return main.row


async def _assessed(main: MainScreen, doing: str) -> Assessment:
    """The selected entry, checked against the repository."""
    return await main.assessed(_row(main, doing))


async def _carried(main: MainScreen) -> Assessment | None:
    """The entry that a new checkpoint could start from, if one is selected and can be read."""
    is_unreadable = main.reading and not main.reading.assessment
    return None if main.row is None or is_unreadable else await _assessed(main, "save")


def _recorded(main: MainScreen, done: str) -> None:
    main.notify(done, markup=False)
    main.scanner.scan()


async def choose(main: MainScreen) -> None:
    if choice := main.state.choice:
        main.open(Chooser(await to_thread(main.state.epoch.assessor), choice), lambda row: main.select(row.key))


async def resume(main: MainScreen, item: int | None = None) -> None:
    assessment = await _assessed(main, "continue")
    main.open(ResumeDialog(main.state.project, assessment, item, launching=main.launching), main.app.exit)


async def view_full(main: MainScreen) -> None:
    """At the item that has the focus, else at what the filter found."""
    row, assessment = _row(main, "view"), await _assessed(main, "view")
    entry, item = _focused(main, assessment)
    match = main.state.matches.get(row.key) if entry is assessment.checkpoint else None
    place = Place(entry.path, entry.original.text, match.line if match else None)
    if item:
        place = await to_thread(place_of, item, entry)
    is_own = place.path == entry.path
    title = entry.title if is_own else f"{entry.title} · {os.path.basename(place.path)}"
    found = (word for word in main.state.filters.words.split() if match and word.lower() in match.text.lower())
    words = "" if item else max(found, key=len, default="")
    personal = entry.original.personal_text if is_own else None
    main.open(FullText(title, place.text, personal, path=place.path, line=place.line, words=words))
    await to_thread(resolve.view, main.state.project, assessment)


def _focused(main: MainScreen, assessment: Assessment) -> tuple[Checkpoint, Item | None]:
    """The item that has the focus as its note has it, and that note."""
    item = main.item.original if main.item else None
    is_omitted = item and main.summary.node and main.summary.node.is_omitted
    return (is_omitted and assessment.previous) or assessment.checkpoint, item


async def commit(main: MainScreen, sha: str) -> None:
    epoch = main.state.epoch
    diff = await to_thread(lambda: commit_diff(epoch.assessor().checkout, sha))
    main.open(FullText(f"Commit {sha[:7]}", diff, form=Diff))


async def memory(main: MainScreen, number: int) -> None:
    if main.reading and (assessment := main.reading.assessment):
        shown = [*assessment.checkpoint.context.memories, *assessment.related][number]
        main.open(FullText(shown.name, shown.text, path=shown.path))


async def extra(main: MainScreen, number: int) -> None:
    if main.reading and (assessment := main.reading.assessment):
        shown = assessment.checkpoint.extras[number]
        main.open(FullText(shown.title, shown.text))


async def ignore(main: MainScreen) -> None:
    """The selected entries, all under Probably finished, or the one that has the cursor."""
    on_finished = main.entries.selected and main.entries.selected.key == FINISHED
    if rows := main.state.picked_rows() or (main.entries.folded[FINISHED] if on_finished else None):
        await ignore_many(main, rows)
        return
    row, assessment = _row(main, "ignore"), await _assessed(main, "ignore")
    await to_thread(resolve.unignore if row.ignored else resolve.ignore, main.state.project, assessment)
    main.state.steps = [step for step in main.state.steps if step.keys or [row.key] != [each.key for each in step.rows]]
    main.state.steps += [] if row.ignored else [Step((row,))]
    title = f"“{unmarked(row.title).plain}”"
    done = f"{title} is on offer again." if row.ignored else f"Ignored {title} until it changes. Press z to undo."
    _recorded(main, done)


async def ignore_older(main: MainScreen) -> None:
    row = _row(main, "keep")
    older = [other for other in main.state.listing.rows if other.saved < row.saved and not other.history]
    if not older:
        raise Refusal("Nothing on offer is older than this entry.")
    question = f"Ignore {count(len(older), 'older entry', 'older entries')}?"
    detail = f"All that was saved before “{one_line(row.title)}” moves to History. Nothing is deleted."
    main.open(Confirm(question, "Ignore", detail), lambda _: main.action_command("ignore_many", older))


async def ignore_many(main: MainScreen, rows: list[Row]) -> None:
    """If all are ignored already, they are offered again."""
    state = main.state
    if offered := [row for row in rows if not row.ignored]:
        await to_thread(resolve.ignore_many, state.project, offered)
        state.steps.append(Step(tuple(offered)))
        done = f"Ignored {count(len(offered), 'entry', 'entries')}. Press z to undo."
    else:
        await to_thread(resolve.unignore_many, state.project, rows)
        done = f"{count(len(rows), 'entry is', 'entries are')} on offer again."
    state.picked, state.is_picking_stale = set(), False
    _recorded(main, done)


async def cancel_waiting(main: MainScreen) -> None:
    if not main.state.waiting:
        raise Refusal("No choice is waiting for a session.")
    await to_thread(resolve.cancel, main.state.project)
    _recorded(main, "Cancelled. The next session starts without a brief.")


async def changes(main: MainScreen) -> None:
    assessment = await _assessed(main, "compare")
    main.open(ChangesScreen(await to_thread(main.state.epoch.assessor), assessment))


async def recap(main: MainScreen) -> None:
    main.open(RecapScreen(main.state.project, await _assessed(main, "recap")))


async def survey(main: MainScreen) -> None:
    main.open(RecapScreen(main.state.project, await _carried(main), survey=True))


async def copy_brief(main: MainScreen) -> None:
    await copy_fresh_brief(main, await _assessed(main, "copy"))


async def copy_fresh_brief(main: MainScreen, seen: Assessment) -> None:
    fresh = await to_thread(reread, main.state.project, seen)
    if changes := news(seen, fresh.assessment, None):
        main.check_again()
        main.open(ask_again(changes, "Copy"), lambda _: main.action_command("copy_fresh_brief", fresh.assessment))
    else:
        await _copy(main, "the brief", await to_thread(fresh.brief, None))


async def copy_fix(main: MainScreen, fix: str | None = None) -> None:
    findings = main.reading.assessment.shown_findings if main.reading and main.reading.assessment else ()
    if not (fix := fix or next((finding.fix for finding in findings if finding.fix), None)):
        raise Refusal("No finding here has a command that mends it.")
    await _copy(main, f"`{one_line(shorten(fix))}`", fix)


async def _copy(main: MainScreen, what: str, text: str) -> None:
    main.app.copy_to_clipboard(text)
    way = await to_thread(clipboard.copy, text)
    main.notify(f"Copied {what} with {way}." if way else f"Sent {what} to the terminal's clipboard.", markup=False)


async def edit(main: MainScreen) -> None:
    row, assessment = _row(main, "edit"), main.reading.assessment if main.reading else None
    entry, item = _focused(main, assessment) if assessment else (None, None)
    if entry and item and item.line:
        editor.edit(main.app, item.path or entry.path, item.line)
    else:
        editor.edit(main.app, row.path)
    main.scanner.scan()


def _save_form(main: MainScreen, carry: Assessment | None) -> Framed[Path]:
    from bearings.tui.screens.save import SaveDialog

    return SaveDialog(main.state.project, carry)


async def save(main: MainScreen) -> None:
    def saved(path: Path) -> None:
        main.notify(f"Saved {one_line(shorten(str(path)))}", markup=False)
        main.open_ref(str(path))

    main.open(_save_form(main, await _carried(main)), saved)


async def overview(main: MainScreen) -> None:
    def go(to: Destination) -> None:
        if to.directory != project.root:
            main.post_message(main.Leaving(*to))
        elif to.ref:
            main.open_ref(to.ref)

    project = main.state.project
    board = await to_thread(Board.last_known, project.cwd)
    main.open(Overview(board, project.root, partial(_save_form, main, await _carried(main))), go)


async def compare(main: MainScreen) -> None:
    """The two that are selected; else the entry and the note before it, or one that the person picks."""
    state, picked = main.state, main.state.picked_rows()
    if len(picked) > 2:
        raise Refusal(f"{len(picked):,} entries are selected. Select two to compare them.")
    row = picked[0] if len(picked) == 2 else _row(main, "compare")
    entry = await to_thread(state.catalog.load, row)
    choices = Choices(state.catalog, [other for other in state.listing.rows if other.key != row.key], row.thread)
    if others := [other for other in picked if other.key != row.key]:
        main.open(CompareScreen(entry, await to_thread(state.catalog.load, others[0]), choices))
    elif before := await to_thread(previous, state.catalog, row, entry):
        main.open(CompareScreen(entry, before.checkpoint, choices))
    elif choices.rows:
        main.open(EntryPicker(entry, choices), lambda other: main.app.push_screen(CompareScreen(entry, other, choices)))
    else:
        raise Refusal("There is no other entry to compare this one with.")


async def timeline(main: MainScreen) -> None:
    row = _row(main, "follow")
    main.open(TimelineScreen(await to_thread(main.state.epoch.assessor), row), lambda note: main.select(note.key))


async def decisions(main: MainScreen) -> None:
    main.open(DecisionsScreen(main.state.catalog, main.state.listing.rows))


async def log(main: MainScreen) -> None:
    main.open(LogScreen(main.state.project))


async def promote(main: MainScreen) -> None:
    main.open(PromoteDialog(main.state.project))


async def show_help(main: MainScreen) -> None:
    main.open(HelpScreen())
