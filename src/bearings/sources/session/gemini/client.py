"""Where Gemini CLI keeps its chats, and which folder each belongs to."""

import re
from collections.abc import Iterator
from pathlib import Path

from bearings.formats.records import record_at
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.session import processes
from bearings.sources.session.client import Client, Transcript, first_text, is_ours, record_in
from bearings.sources.walk import files_in, stamp, walk


class Gemini(Client):
    def places(self, project: Project) -> Iterator[Place]:
        yield Place(self.agent.home(), self.agent.variable, ("projects.json",))
        yield from (Place(store / "chats", self.agent.variable) for store in self._stores_of(project))

    def find(self, project: Project) -> Iterator[Transcript | Skipped]:
        stores = self._stores_of(project)
        open_in = processes.processes_of(self.agent) if stores else {}
        for store, folder in stores.items():
            found = list(walk(store / "chats", project, re.compile(self.agent.file_name).fullmatch))
            paths = sorted((path for path in found if isinstance(path, str)), key=stamp)
            yield from (skipped for skipped in found if isinstance(skipped, Skipped))
            for path in paths:
                is_open = path == paths[-1] and processes.is_open(open_in, folder, stamp(path)[0])
                yield Transcript(self.id_of(path), path, is_open, (str(store / ".project_root"),))

    def files_of(self, session_id: str) -> list[str]:
        paths = map(str, files_in(self.folder, f"*/chats/session-*-{session_id[:8]}.jsonl"))
        return [path for path in paths if self.id_of(path) == session_id]

    def id_of(self, path: str) -> str:
        return first_text(Path(path), "sessionId", within=1024) or Path(path).stem

    def running(self) -> list[Running]:
        return processes.running(self.agent)

    def folders(self) -> list[tuple[float, str]]:
        stores = self.stores().items()
        return [(stamp(chat)[0], folder) for store, folder in stores for chat in files_in(store, "chats/*.jsonl")]

    def stores(self) -> dict[Path, str]:
        """The client's own folder for each folder that it was launched in."""
        listed = record_at(record_in(self.agent.home() / "projects.json"), "projects")
        stores = {
            self.folder / slug: folder
            for folder, slug in listed.items()
            if str(slug).replace("-", "").isalnum() and isinstance(slug, str)
        }
        return stores | {marker.parent: first_line(marker) for marker in files_in(self.folder, "*/.project_root")}

    def _stores_of(self, project: Project) -> dict[Path, str]:
        return {store: folder for store, folder in self.stores().items() if is_ours(folder, project)}


CLIENT = Gemini
