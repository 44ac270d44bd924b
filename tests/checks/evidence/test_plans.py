import pytest

from bearings.catalog.catalog import Catalog
from bearings.resume.assess import Assessor
from tests.support.drift import AFTER, BEFORE, SAVED, code, seed

PATH = "docs/superpowers/plans/gzip.md"
PLAN = """
### Task 1: 配置
- Modify: `src/config.py`
- [ ] Commit
```
git commit -m "feat: make the compression level configurable"
```
### Task 2: Wrapper
- Create: `src/zipped.py`
- [ ] Write it
"""
WIRING = "### Task 3: Wiring\n- Modify: `src/app.py`\n- [ ] Call it\n"


def assessed(repo):
    catalog = Catalog(repo.project)
    return Assessor(catalog).assess(catalog.scan().rows[0])


def left(repo):
    return [each.item.text for each in assessed(repo).left]


def begin(repo, more=""):
    seed(repo, "src/config.py", "src/app.py")
    repo.commit("Plan gzip", {PATH: PLAN + more}, at=SAVED)


def work(repo):
    repo.commit("feat: make the compression level configurable", {"src/config.py": code("config", 1)}, at=AFTER)
    repo.commit("More", {"src/zipped.py": code("zipped")}, at=AFTER)


def test_a_file_still_to_be_created_is_not_missing(repo):
    begin(repo)
    found = assessed(repo)
    assert (len(found.left), found.verdict) == (2, "current")
    assert "file-missing" not in {finding.code for finding in found.findings}


def test_a_task_is_borne_out_by_its_commit_or_its_new_files_though_the_plan_was_edited_since(repo):
    begin(repo)
    work(repo)
    repo.commit("Reword the plan", {PATH: f"# Gzip\n{PLAN}"}, at=AFTER)
    found = assessed(repo)
    assert found.all_done
    assert [found.drift.traces[each.item].evidence[0].text for each in found.probably_done] == [
        "make the compression level configurable",
        "adds src/zipped.py",
    ]


def test_a_plan_may_be_committed_after_its_work(repo):
    seed(repo, "src/config.py")
    repo.commit("feat: make the compression level configurable", {"src/config.py": code("config", 1)}, at=BEFORE)
    repo.commit("Plan gzip", {PATH: PLAN}, at=SAVED)
    assert left(repo) == ["Task 2: Wrapper"]


def test_the_rest_goes_with_the_plan_only_once_its_files_have_changed(repo):
    begin(repo, f"{WIRING}### Task 4: Final verification\n- [ ] Run it\n")
    work(repo)
    assert left(repo) == ["Task 3: Wiring", "Task 4: Final verification"]
    repo.commit("Yet more", {"src/app.py": code("app", 1)}, at=AFTER)
    assert left(repo) == []


@pytest.mark.parametrize(
    "task",
    [
        "Stream big exports\n",
        "Publish the release\n",
        "Levels\n- Modify: `src/config.py`\n",
        "Final verification\n- Create: `tests/test_zipped.py`\n",
    ],
)
def test_a_task_with_no_trace_of_its_own_keeps_the_plan_open(repo, task):
    begin(repo, f"### Task 3: {task}")
    work(repo)
    assert left(repo) == [f"Task 3: {task.splitlines()[0]}"]
