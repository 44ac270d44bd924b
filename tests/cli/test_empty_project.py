import pytest

from tests.support.asking import run


@pytest.mark.parametrize("command", [["list"], ["show"]])
def test_with_nothing_found_git_says_where_things_stand(repo, command):
    repo.commit("Round the totals", {"totals.py": "x = 1\n"})
    assert "On main. The working tree is clean." in run(repo, *command).stderr
    repo.write("totals.py", "x = 22\n")
    said = run(repo, *command).stderr
    assert "has 1 changed file" in said and said.index("Round the totals") < said.index("Start")
