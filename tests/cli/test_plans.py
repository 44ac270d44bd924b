from tests.support.drift import AFTER, BEFORE, SAVED, code, seed


def test_a_plan_that_is_probably_done_says_so_in_the_list_and_is_not_offered(repo, bearings):
    seed(repo, "src/app.py")
    repo.commit("Propose", {"openspec/changes/refunds/tasks.md": "- [ ] 1.1 Email the customer\n"}, at=BEFORE)
    repo.commit("Propose", {"openspec/changes/gzip/tasks.md": "- [ ] 1.1 Create `src/zipped.py`\n"}, at=SAVED)
    assert bearings("show", "--json").json["checkpoint"]["title"] == "Gzip"

    repo.commit("Compress", {"src/zipped.py": code("zipped")}, at=AFTER)
    _, gzip, refunds = bearings("list").stdout.splitlines()
    assert "likely done" in gzip and "likely done" not in refunds
    assert bearings("show", "--json").json["checkpoint"]["title"] == "Refunds"
