import pytest

from bearings.checks.named import Paths, find_named
from bearings.repo.history import Tree
from bearings.repo.project import locate
from tests.support import building

TREE = Tree(
    [
        "README.md",
        "Makefile",
        "build",
        ".claude/settings.json",
        "src/export.py",
        "src/index.ts",
        "web/index.ts",
        "web/src/index.ts",
        "web/app/(shop)/[id]/page.tsx",
        "web/@modal/view.tsx",
        "docs/release notes.md",
        "文档/计划.md",
        "vendor/lib",
    ]
)


@pytest.fixture
def named(tmp_path):
    (tmp_path / "invoicer").mkdir()
    project = locate(tmp_path / "invoicer")

    def find(**fields):
        checkpoint = building.checkpoint(**fields)
        return find_named(checkpoint, Paths(checkpoint, project, project.root, TREE))

    return find


@pytest.mark.parametrize(
    "written",
    [
        "src/export.py",
        "./src/export.py",
        "src/export.py:40",
        "src/export.py:40-52",
        "src/export.py:40:7",
        "src/export.py#L40",
        "src/export.py::test_totals",
        "src/export.py:write_row()",
        "src/export.py (new, 40 lines)",
        "src/export.py - the writer",
        "src/export.py: the writer",
        "**src/export.py**",
        "Writer: `src/export.py`",
        "[the writer](src/export.py)",
        "@src/export.py",
        " M src/export.py",
        "(see src/export.py).",
        "修改src/export.py的表头",
        "export.py",
        "src\\export.py",
        "/Users/dev/code/invoicer/src/export.py:12",
        "/home/dev/invoicer-csv/src/export.py",
        "C:\\Users\\dev\\Invoicer\\src\\export.py",
        "~/code/invoicer/src/export.py",
        "invoicer/src/export.py",
    ],
)
def test_a_path_is_understood_however_it_is_written(named, written):
    assert named(files=[written]).existing == ["src/export.py"]
    assert named(next_action=f"Look at {written} first").existing == ["src/export.py"]


@pytest.mark.parametrize(
    "path", ["web/app/(shop)/[id]/page.tsx", "web/@modal/view.tsx", "docs/release notes.md", "文档/计划.md", "Makefile"]
)
def test_brackets_spaces_and_other_scripts_can_be_part_of_a_path(named, path):
    assert named(files=[f"{path} (changed)"]).existing == [path]
    assert named(summary=f"Changed `{path}:3`.").existing == [path]


@pytest.mark.parametrize(
    "written",
    [
        "src/*.py",
        "**/export.py",
        "src/{export,import}.py",
        "../billing/src/export.py",
        "https://example.com/src/export.py",
        "~/.claude/settings.json",
        "/home/dev/.claude/settings.json",
        "/home/dev/billing/README.md",
        "/usr/lib/python3/site-packages/tool/src/export.py",
        "index.ts",
        "run the build again",
    ],
)
def test_globs_outside_paths_and_ambiguous_names_are_not_followed(named, written):
    assert named(files=[written], summary=written).existing == []


def test_a_file_of_another_project_on_this_machine_is_not_ours(named, tmp_path):
    theirs = tmp_path / "billing/src/export.py"
    theirs.parent.mkdir(parents=True)
    theirs.touch()
    assert named(files=[str(theirs)]).existing == []


@pytest.mark.parametrize("folder", ["web", "/home/dev/invoicer/web"])
def test_a_relative_path_starts_from_the_working_directory(named, folder):
    found = named(working_dir=folder, files=["src/index.ts", "../README.md"])
    assert found.existing == ["web/src/index.ts", "README.md"]


def test_a_relative_path_may_start_beside_the_checkpoint(named, tmp_path):
    path = str(tmp_path.resolve() / "invoicer/web/.planning/pause.md")
    assert named(path=path, files=["index.ts"]).existing == ["web/index.ts"]


def test_the_recorded_worktree_places_a_path_whatever_it_is_called(named):
    assert named(worktree="/srv/w1", files=["/srv/w1/README.md"]).existing == ["README.md"]


def test_a_declared_file_counts_without_existing_unless_it_is_in_a_submodule(named):
    assert named(declared=["docs/plan.md:3 (draft)", "vendor/lib/spec.md", "index.ts"]).declared == ["docs/plan.md"]


def test_hostile_text_names_nothing(named):
    texts = ["a\0b.py", "\ud800.py", "/" + "a/" * 3000, "x" * 5000 + ".py", "~nobody/a.py", "`" * 999, "", ".git/x.y"]
    found = named(files=texts, risks=texts, uncommitted=texts[:3], hashes={"../a.py": "", "/etc/hosts": ""})
    assert (found.existing, found.uncommitted) == ([], [])
