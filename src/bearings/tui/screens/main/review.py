"""The main screen's marks. Each is written to the restore log, and shown only once it is there."""

from asyncio import to_thread
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bearings.catalog.row import Row
from bearings.model.assessment import AssessedItem, Assessment, Mark
from bearings.model.display import count
from bearings.model.item import Section
from bearings.resume import marks, resolve
from bearings.tui.failures import Refusal
from bearings.tui.screens.item import AcceptDialog, ItemDialog, MoveDialog
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.screens.main.state import Step


def _selected(main: MainScreen) -> tuple[Row, Assessment]:
    main.state.undecided = False
    if not (main.row and main.reading and main.reading.assessment):
        raise Refusal("There is nothing to mark. Select an entry in the list.")
    return main.row, main.reading.assessment


def _item(main: MainScreen) -> AssessedItem:
    if main.item is None:
        raise Refusal("There is nothing to mark. Move to an item of the summary.")
    return main.item


async def _mark(main: MainScreen, mark: Callable[..., Assessment], keys: Sequence[str], *how: Any) -> None:
    row, assessment = _selected(main)
    main.show_marked(row, await to_thread(mark, main.state.project, assessment, keys, *how))


def _remember(main: MainScreen, row: Row, keys: Sequence[str]) -> None:
    main.state.steps.append(Step((row,), tuple(keys), main.item.key if main.item else None))
    main.refresh_bindings()


async def _settle(main: MainScreen, mark: Mark) -> None:
    """The same key again takes the mark back. Otherwise the cursor goes on, so that a list takes one key an item."""
    (row, _), item = _selected(main), _item(main)
    if item.mark == mark:
        await _unmark(main, row, [item.key])
        return
    await _mark(main, marks.settle, [item.key], mark)
    main.summary.go_to_next_item()
    _remember(main, row, [item.key])


async def done(main: MainScreen) -> None:
    await _settle(main, Mark.DONE)


async def drop(main: MainScreen) -> None:
    await _settle(main, Mark.DROPPED)


let_go = drop


async def take_back(main: MainScreen) -> None:
    (row, _), item = _selected(main), _item(main)
    main.summary.go_to_next_item()
    await _mark(main, marks.take_back, [item.key])
    if not (main.summary.node and main.summary.node.is_omitted):
        main.summary.go_to_item(item.key)
    _remember(main, row, [item.key])


async def reword(main: MainScreen) -> None:
    (row, assessment), item = _selected(main), _item(main)
    write = partial(marks.edit, main.state.project, assessment, item.key)
    main.open(ItemDialog("Reword", write, item.item.text), partial(_edited, main, row, item.key))


async def move(main: MainScreen) -> None:
    (row, assessment), item = _selected(main), _item(main)
    write = partial(marks.edit, main.state.project, assessment, item.key, None)
    main.open(MoveDialog(item.item, write), partial(_edited, main, row, item.key))


async def add(main: MainScreen) -> None:
    row, assessment = _selected(main)
    known = {each.key for each in assessment.items}

    def added(marked: Assessment) -> None:
        main.summary.focus()
        _edited(main, row, next((each.key for each in marked.items if each.key not in known), ""), marked)

    section = main.summary.section if main.focused is main.summary else None
    write = partial(marks.add, main.state.project, assessment)
    main.open(ItemDialog("Add", write, section=section or Section.REMAINING), added)


def _edited(main: MainScreen, row: Row, key: str, marked: Assessment) -> None:
    main.show_marked(row, marked)
    main.summary.go_to_item(key)
    _remember(main, row, [key])


async def accept(main: MainScreen) -> None:
    row, _ = _selected(main)
    assessment = await main.assessed(row)
    if not (keys := [each.key for each in assessment.probably_done]):
        raise Refusal("Nothing in this entry is probably done.")

    def accepted(marked: Assessment) -> None:
        main.show_marked(row, marked)
        _remember(main, row, keys)
        main.notify(f"Marked {count(len(keys), 'item')} done. Press z to undo.")

    write = partial(marks.settle, main.state.project, assessment, keys, Mark.DONE)
    main.open(AcceptDialog(assessment.probably_done, write), accepted)


async def undo(main: MainScreen) -> None:
    """The last step, unless the person has gone to another item that has a mark."""
    step, item = main.state.last_step(main.row), main.item
    if item and item.mark and not (step and item.key in (*step.keys, step.cursor)):
        await _unmark(main, _selected(main)[0], [item.key])
    elif step is None:
        raise Refusal("There is nothing to undo. To undo an earlier mark, move to its item first.")
    elif step.keys:
        await _unmark(main, step.rows[0], step.keys)
        main.summary.go_to_item(step.keys[0])
    else:
        await to_thread(resolve.unignore_many, main.state.project, step.rows)
        main.state.steps.remove(step)
        main.notify(f"{count(len(step.rows), 'entry is', 'entries are')} on offer again.")
        main.scanner.scan()


async def _unmark(main: MainScreen, row: Row, keys: Sequence[str]) -> None:
    _, assessment = _selected(main)
    marked = [each.key for each in (*assessment.items, *assessment.dropped) if each.mark and each.key in keys]
    await _mark(main, marks.undo, marked)
    main.state.forget(row, keys)
