"""One reader under atheris. An input's first byte picks one of the demo's files, and the rest replaces it."""

import pkgutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bearings"], exclude=["bearings.demo", "bearings.repo"]):
    from bearings.catalog.projects import open_project
    from bearings.catalog.reading import build_checkpoint
    from bearings.demo.build import build
    from bearings.demo.environment import swapped_environment
    from bearings.model.errors import Unreadable
    from bearings.resume import promote
    from bearings.sources.base import Candidate, NotACheckpoint
    from bearings.sources.registry import sources

    SOURCES = sources()
    # A source imports its reader on first use, which would be too late to instrument it.
    for module in pkgutil.walk_packages(sys.modules["bearings.sources"].__path__, "bearings.sources."):
        import_module(module.name)

NOW = datetime.now().astimezone()

# Shapes that the demo has no file of.
MORE_FILES = {
    ".kiro/specs/refunds/tasks.md": "# Plan\n- [-] 1. Refunds\n  - [~] 1.1 Model\n  - [ ]* 1.2 Test\n",
    ".specify/feature.json": '{"feature_directory": "specs/001-export"}',
    "specs/001-export/tasks.md": "# Tasks: Export\n## Phase 1: Writer\n- [ ] T001 [P] Quote\n",
    "specs/001-export/research.md": "## R1\n**Decision**: a\n**Rationale**: b [NEEDS CLARIFICATION: c]\n",
    "docs/superpowers/plans/2026-06-09-gzip.md": "**Goal:** a\n### Task 1: b\n- Create: `c.py`\n- [ ] Step 1\n",
    ".superpowers/sdd/2026-06-09-gzip/progress.md": "Task 1: BLOCKED\n",
    "task_plan.md": "## Goal\na\n### Phase 1: b\n- [ ] c\n- **Status:** in_progress\n## Key Questions\n1. d?\n",
    "thoughts/shared/handoffs/labels/2026-06-09_10-00_retry.yaml": "---\ndate: 2026-06-09\n---\ngoal: a\nnext: [b]\n",
    "memory-bank/activeContext.md": "# Active context\n## Current focus\nLabels\n## Next steps\n- Retry\n",
    ".foxctl/runtime/handoffs/labels-20260609T100000Z.json": '{"task_id": "a", "summary": "b", "next_actions": ["c"]}',
}


def content(path):
    """A database is fuzzed through the snapshots that it holds."""
    if path.name != "memory.db":
        return path.read_bytes()
    with closing(sqlite3.connect(path)) as database:
        return database.execute("select cast(result as blob) from named_memory").fetchone()[0]


def overwrite(path, data):
    if path.name != "memory.db":
        path.write_bytes(data)
        return
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("pragma synchronous = off")
        database.execute("update named_memory set result = ?", (data,))


def find(source, project):
    return [found for found in source.find(project) if isinstance(found, Candidate)]


def read_source(source, project, candidates):
    """Only `Unreadable` and `NotACheckpoint` are answers. The catalog's safety net is left out on purpose."""
    for candidate in candidates or find(source, project):
        with suppress(Unreadable, NotACheckpoint):
            source.complete(build_checkpoint(source.read(candidate, project), source, candidate), project, NOW)


def main(reader, scratch, inputs, *flags):
    demo = build(Path(scratch), NOW)
    for name, text in MORE_FILES.items():
        (demo.project / name).parent.mkdir(parents=True, exist_ok=True)
        (demo.project / name).write_text(text)
    with swapped_environment(demo.env):
        project = open_project(demo.project)
        everything = sorted(path for path in Path(scratch).resolve().rglob("*") if path.is_file())
        if reader == "memory":
            files = [path for path in everything if path.parent.name == "memory" or path.name == "CLAUDE.md"]
        else:
            places = list(SOURCES[reader].places(project))
            files = [path for path in everything if any(place.holds(str(path)) for place in places)]
            found = find(SOURCES[reader], project)
            holding = [[each for each in found if str(path) in (each.path, *each.also)] for path in files]
        originals = list(map(content, files))
        for number, original in enumerate(originals):
            Path(inputs, f"seed-{number}").write_bytes(bytes([number]) + original)

        def attempt(data):
            number = data[0] % len(files) if data else 0
            overwrite(files[number], data[1:])
            if reader == "memory":
                with suppress(Unreadable):
                    promote.offers(project)
            else:
                read_source(SOURCES[reader], project, holding[number])
            overwrite(files[number], originals[number])

        atheris.Setup([sys.argv[0], inputs, *flags], attempt)
        atheris.Fuzz()


main(*sys.argv[1:])
