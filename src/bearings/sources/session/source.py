"""Agent sessions: the agents' own transcripts and the hook's snapshots, one entry for each session."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Running, Skipped, Source
from bearings.sources.session.client import AGENTS, RUNNING, Transcript, installed, worktree_of
from bearings.sources.walk import stamp, walk
from bearings.state import snapshots


class Sessions(Source):
    name = "session"
    reader_also_has = ("diagnose",)
    variables = (*(agent.variable for agent in AGENTS), "CLAUDE_CODE_PROJECT_DIR_NAME", "OPENCODE_DB")
    hints_only = True

    def places(self, project: Project) -> Iterator[Place]:
        for agent in AGENTS:
            if os.path.isdir(agent.home()):
                yield from agent.client().places(project)
            else:
                yield Place(agent.home() / agent.sessions, agent.variable)
        yield Place(snapshots.folder(project.key), "XDG_STATE_HOME")

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        transcripts: dict[str, list[Transcript]] = {}
        taken: dict[str, str] = {}
        stored = walk(snapshots.folder(project.key), project, lambda name: name.endswith(".json"))
        for found in (*(found for client in installed() for found in client.find(project)), *stored):
            if isinstance(found, Skipped):
                yield found
            elif isinstance(found, Transcript):
                transcripts.setdefault(found.session_id, []).append(found)
            else:
                taken[Path(found).stem] = found
        for session_id, files in transcripts.items():
            yield _candidate(files, taken.pop(session_id, None))
        yield from map(Candidate, taken.values())

    def active_sessions(self, project: Project, directory: Path) -> list[str]:
        worktree = worktree_of(str(directory), project)
        here = (found for found in self.running() if worktree and worktree_of(found.folder, project) == worktree)
        return [f"{found.agent} {found.detail}" for found in here]

    def running(self) -> list[Running]:
        return [found for client in installed() for found in client.running()]

    def known_folders(self) -> list[str]:
        newest_first = sorted((found for client in installed() for found in client.folders()), reverse=True)
        return list(dict.fromkeys(folder for _, folder in newest_first if os.path.isabs(folder) and "\0" not in folder))


def _candidate(files: list[Transcript], snapshot: str | None) -> Candidate:
    """The file that was written last leads."""
    *earlier, last = sorted(files, key=lambda file: stamp(file.path)) if len(files) > 1 else files
    also = (*(file.path for file in earlier), *filter(None, [snapshot]))
    candidate = Candidate(last.path, also=also, depends=last.depends, part=last.session_id if last.row_version else "")
    if not (last.running or last.name or last.row_version):
        return candidate
    # None of these shows in the times of the session's own files.
    stamps = [last.row_version or stamp(last.path), *map(stamp, (*also, *last.depends))]
    return candidate._replace(version=f"{RUNNING if last.running else ''} {last.name} {stamps}")


SOURCE = Sessions()
