"""Where Claude Code keeps its sessions, and which of them are running."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.formats.records import Record, text_at
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.claude_home import project_folders
from bearings.sources.session.client import Client, Transcript, first_text, former_tops, record_in
from bearings.sources.session.recovered import Session
from bearings.sources.walk import files_in, stamp, walk
from bearings.state.processes import may_be_running

_NAME_KEPT = 200


class Claude(Client):
    def places(self, project: Project) -> Iterator[Place]:
        yield from (Place(folder, self.agent.variable, ("*.jsonl",)) for folder in self._folders(project))
        yield Place(self.folder, self.agent.variable, tuple(f"{prefix}*" for prefix in _subfolder_prefixes(project)))

    def find(self, project: Project) -> Iterator[Transcript | Skipped]:
        running = {text_at(record, "sessionId") for record in self._listed()}
        for folder in self._folders(project):
            for found in walk(folder, project, lambda name: name.endswith(".jsonl") and not name.startswith("agent-")):
                if isinstance(found, Skipped):
                    yield found
                else:
                    session_id = os.path.basename(found).removesuffix(".jsonl")
                    yield Transcript(session_id, found, session_id in running, (title_file(found),))

    def files_of(self, session_id: str) -> list[str]:
        return list(map(str, files_in(self.folder, f"*/{session_id}.jsonl")))

    def renamed_to(self, session: Session, path: str, project: Project) -> Path | None:
        """A transcript that was filed anew. One that is where it began is another project's, with a like name."""
        filed_in = Path(path).parent
        was_moved = filed_in not in project_folders(Path(session.cwd))
        return next((root for root in project.roots if was_moved and filed_in in project_folders(root)), None)

    def running(self) -> Iterator[Running]:
        for record in self._listed():
            detail = f"session {text_at(record, 'sessionId')} (process {record['pid']})"
            yield Running(self.agent.label, text_at(record, "cwd"), detail)

    def folders(self) -> Iterator[tuple[float, str]]:
        for folder in files_in(self.folder, "*"):
            newest_first = sorted(((stamp(path)[0], path) for path in files_in(folder, "*.jsonl")), reverse=True)
            recorded = ((at, cwd) for at, path in newest_first[:3] if (cwd := first_text(path, "cwd")))
            if found := next(recorded, None):
                yield found

    def _folders(self, project: Project) -> list[Path]:
        """One for the top of each worktree, present or not, and those whose names say that they may lie below one."""
        tops = _top_folders(project)
        if chosen := os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME"):
            tops.append(self.folder / chosen)
        starts = _subfolder_prefixes(project)
        below = [folder for folder in files_in(self.folder, "*") if folder.name.startswith(starts)]
        return list(dict.fromkeys(tops + below))

    def _listed(self) -> list[Record]:
        """The client removes its file when it exits, but not when it is killed."""
        records = map(record_in, files_in(self.agent.home() / "sessions", "*.json"))
        return [record for record in records if type(record.get("pid")) is int and may_be_running(record["pid"])]


def _top_folders(project: Project) -> list[Path]:
    return [folder for root in (*project.roots, *former_tops(project)) for folder in project_folders(root)]


def _subfolder_prefixes(project: Project) -> tuple[str, ...]:
    return tuple(f"{folder.name[:_NAME_KEPT]}-" for folder in _top_folders(project))


def title_file(transcript: str) -> str:
    return os.path.join(transcript.removesuffix(".jsonl"), "custom-title.json")


CLIENT = Claude
