import json

from tests.support.asking import ids, run
from tests.support.repo import write
from tests.support.shannon import NAME, nested, remember

TEXT = json.dumps(nested())


def test_json_files_and_subfolders_are_read(repo):
    repo.write(".serena/memories/waves/checkpoint_2.json", TEXT)
    assert ids(repo) == ["waves/checkpoint_2"]


def test_a_configured_location_replaces_the_usual_one_once_it_exists(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("SERENA_HOME", str(tmp_path / "serena"))
    write(
        tmp_path / "serena/serena_config.yml", f'project_serena_folder_location: "{tmp_path}/kept/$projectFolderName"'
    )
    remember(repo, NAME, TEXT)
    assert ids(repo) == [NAME]
    write(tmp_path / "kept/invoicer/memories/checkpoint_moved.md", TEXT)
    write(tmp_path / "kept/shop/memories/checkpoint_theirs.md", TEXT)
    assert ids(repo) == ["checkpoint_moved"]


def test_global_memories_are_no_projects_checkpoints(repo, home):
    write(home / ".serena/memories/global/checkpoint_1.md", TEXT)
    assert ids(repo) == []


def test_ignored_names_are_hidden_and_doctor_says_why(repo, home):
    write(home / ".serena/serena_config.yml", 'ignored_memory_patterns: ["old/.*"]')
    repo.write(".serena/project.yml", 'ignored_memory_patterns: ["checkpoint_\\\\d", "precompact"]')
    for name in ("old/checkpoint", "checkpoint_1", NAME):
        remember(repo, name, TEXT)
    assert ids(repo) == [NAME]
    assert "ignored_memory_patterns" in run(repo, "doctor").stdout


def test_a_broken_or_endless_pattern_hides_nothing(repo):
    repo.write(".serena/project.yml", 'ignored_memory_patterns: ["(", "(.+)+"]')
    remember(repo, NAME, TEXT)
    assert ids(repo) == [NAME]
