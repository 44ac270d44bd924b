"""Claude Code's auto-memory for a project, in the scratch home."""

from bearings.sources.claude_home import project_folders
from tests.support.repo import write


def memory_folder(repo):
    return project_folders(repo.root)[0] / "memory"


def remember(folder, name, body, kind="feedback", *, description="A note", indexed=True):
    """Write a memory in the client's shape, and its line in the index."""
    front = f"---\nname: {name}\ndescription: {description}\nmetadata:\n  type: {kind}\n---\n"
    path = write(folder / f"{name}.md", f"{front}{body}\n".encode())
    if indexed:
        with (folder / "MEMORY.md").open("a", encoding="utf-8") as index:
            index.write(f"- [{name}]({name}.md) — {description}\n")
    return path
