"""The plans of Kiro, spec-kit, OpenSpec, superpowers and planning-with-files. Their boxes lag, so they are hints."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bearings.formats.data import data_in
from bearings.formats.text import text_in
from bearings.formats.tree import dig
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import as_candidates
from bearings.sources.plan.layouts import LAYOUTS, Layout
from bearings.sources.walk import walk

_HEAD = 4000


class Plans(Source):
    name = "plan"
    reader_also_has = ("read_for_row", "complete")
    variables = tuple(layout.pointer.variable for layout in LAYOUTS if layout.pointer)
    hints_only = True

    def places(self, project: Project) -> Iterator[Place]:
        for root in project.roots:
            for layout in LAYOUTS:
                yield from (Place(root / folder) for folder in (*layout.holders, layout.ledgers) if folder)
                if layout.starts_with_tasks:
                    yield Place(root, names=layout.files)
                if pointer := layout.pointer:
                    yield Place(root / pointer.file, pointer.variable)
                    if (folder := pointed_at(layout, root)) and folder.parent not in map(root.joinpath, layout.holders):
                        yield Place(folder, pointer.variable)

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            for layout in LAYOUTS:
                yield from _plans(layout, root, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        """Also a plan that is not listed: an archived one, or a package's own."""
        root = project.root_of(path)
        if not (root and (layout := layout_of(path, root))):
            return None
        found = _plans_in(path.parent, 0, layout, root, project)
        return next((it for it in found if isinstance(it, Candidate) and str(path) in (it.path, *it.also)), None)


def layout_of(path: Path, root: Path) -> Layout | None:
    layouts = [layout for layout in LAYOUTS if path.name in layout.files or not layout.files]
    for layout in layouts:
        above = path.parents[1:3] if layout.files else path.parents[:1]
        is_at_top = layout.starts_with_tasks and path.parent == root
        if is_at_top or any(folder.match(holder) for folder in above for holder in layout.holders):
            return layout
    return next((layout for layout in layouts if pointed_at(layout, root) == path.parent), None)


def pointed_at(layout: Layout, root: Path) -> Path | None:
    """The plan that the tool is working on. A pointer that is damaged or leads out of the worktree names none."""
    if not (pointer := layout.pointer):
        return None
    file = root / pointer.file
    stored = dig(data_in(file), pointer.key) if pointer.key else text_in(file).strip()
    name = os.environ.get(pointer.variable) or stored
    if not name or not isinstance(name, str) or not name.isprintable():
        return None
    folder = Path(os.path.normpath(root / pointer.below / name))
    return folder if root in folder.parents else None


def _plans(layout: Layout, root: Path, project: Project) -> Iterator[Candidate | Skipped]:
    holders = [root / holder for holder in layout.holders]
    for holder in holders:
        yield from _plans_in(holder, int(bool(layout.files)), layout, root, project)
    if layout.starts_with_tasks and os.path.lexists(root / layout.files[0]):
        yield from _plans_in(root, 0, layout, root, project)
    if (folder := pointed_at(layout, root)) and folder.parent not in holders:
        yield from _plans_in(folder, 0, layout, root, project)


def _plans_in(top: Path, depth: int, layout: Layout, root: Path, project: Project) -> Iterator[Candidate | Skipped]:
    plans: dict[Path, list[Path]] = defaultdict(list)
    wanted = layout.files.__contains__ if layout.files else re.compile(r"[^.].*\.md").fullmatch
    for found in as_candidates(walk(top, project, wanted, depth), root):
        if isinstance(found, Skipped):
            yield found
        elif (file := Path(found.path)).parent != top or not depth:
            plans[file.parent if layout.files else file].append(file)
    active = pointed_at(layout, root) if plans else None
    for plan, files in plans.items():
        files.sort(key=lambda file: layout.files.index(file.name) if layout.files else 0)
        if layout.starts_with_tasks and files[0].name != layout.files[0]:
            continue
        is_in_shared = layout.shared_holder and any(above.match(layout.shared_holder) for above in plan.parents[:2])
        if is_in_shared and plan != active and not _is_own(plan, layout) and not _is_signed(files, layout):
            continue
        pointer = [str(root / layout.pointer.file)] if layout.pointer and plan == active else []
        depends = (*pointer, *_records(plan, layout, root, project))
        yield Candidate(str(files[0]), root, also=tuple(map(str, files[1:])), depends=depends)


def _is_own(plan: Path, layout: Layout) -> bool:
    return any(plan.parent.match(holder) for holder in layout.holders if holder != layout.shared_holder)


def _is_signed(files: list[Path], layout: Layout) -> bool:
    for file in files:
        try:
            with file.open(encoding="utf-8-sig", errors="replace") as text:
                if re.search(layout.signature, text.read(_HEAD)):
                    return True
        except OSError:
            return True  # Reading it will say what is wrong.
    return False


def _records(plan: Path, layout: Layout, root: Path, project: Project) -> Iterator[str]:
    """The ledger and the checklists that it has."""
    folders = [root / layout.ledgers / plan.stem] if layout.ledgers else []
    folders += [plan / layout.checklists] if layout.checklists else []
    wanted = "progress.md" if layout.ledgers else ".md"
    for folder in folders:
        yield from (it for it in walk(folder, project, lambda name: name.endswith(wanted)) if isinstance(it, str))


SOURCE = Plans()
