from bearings.repo.project import locate
from bearings.sources.monorepo import folders_named
from tests.support.repo import Repo


def found(repo, *folders, start=""):
    for folder in folders:
        (repo.root / folder / ".tool").mkdir(parents=True)
    return [path.relative_to(repo.root).parent.as_posix() for path in folders_named(".tool", locate(repo.root / start))]


def test_the_top_counts_even_with_nothing_there(repo):
    assert found(repo) == ["."]


def test_top_level_folders_and_packages_are_looked_in_and_nothing_deeper(repo):
    assert found(repo, "api", "packages/web", "src/deep", "node_modules", ".cache") == [".", "api", "packages/web"]


def test_the_way_down_to_the_working_directory_is_looked_in(repo):
    assert found(repo, "src/a", "src/a/b", "src/c", start="src/a/b") == [".", "src/a/b", "src/a"]


def test_a_nested_repository_is_another_project(repo):
    Repo.init(repo.root / "theirs")
    assert found(repo, "theirs") == ["."]
