import subprocess

from bearings.repo.authorship import LastCommit, last_commits
from tests.support.drift import AFTER, BEFORE
from tests.support.repo import Repo


def ask(repo, *names):
    found = last_commits(repo.root, [str(repo.root / name) for name in names])
    return {path.removeprefix(f"{repo.root}/"): last for path, last in found.items()}


def test_each_committed_file_gets_its_own_last_commit(repo):
    pause = repo.commit("Pause", {"notes/a.md": "a", "notes/[b] 笔记.md": "b"}, at=BEFORE)
    repo.git("config", "user.name", "A teammate")
    update = repo.commit("Update", {"notes/a.md": "more"}, at=AFTER)
    repo.write("notes/a.md", "and more")
    repo.write("notes/untracked.md", "c")
    assert ask(repo, "notes/a.md", "notes/[b] 笔记.md", "notes/untracked.md", "../outside.md") == {
        "notes/a.md": LastCommit(AFTER.timestamp(), "A teammate", "dev@example.com", True, update),
        "notes/[b] 笔记.md": LastCommit(BEFORE.timestamp(), "Dev", "dev@example.com", False, pause),
    }


def test_a_version_made_in_a_merge_belongs_to_the_merge(repo):
    repo.git("switch", "-c", "csv")
    repo.commit("Theirs", {"HANDOFF.md": "theirs"}, at=BEFORE)
    repo.git("switch", "main")
    repo.commit("Ours", {"HANDOFF.md": "ours too"}, at=BEFORE)
    subprocess.run(["git", "merge", "csv"], cwd=repo.root, capture_output=True)
    repo.commit("Merge", {"HANDOFF.md": "both"}, at=AFTER)
    assert ask(repo, "HANDOFF.md")["HANDOFF.md"].at == AFTER.timestamp()


def test_more_paths_than_a_command_line_holds_are_answered(repo):
    names = [f"notes/{number % 40}/{number}.md" for number in range(100_000)]
    repo.commit("Pause", dict.fromkeys(names[:50], "note"))
    found = last_commits(repo.root, [f"{repo.root}/{name}" for name in names])
    assert len(found) == 50


def test_before_the_first_commit_nothing_has_an_author(tmp_path):
    assert ask(Repo.init(tmp_path / "new"), "HANDOFF.md") == {}
