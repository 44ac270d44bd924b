"""Asking the real commands about a repository."""

import json

from click.testing import CliRunner

from bearings.cli.main import bearings


def run(repo, *arguments):
    arguments = ["-C", repo.root, *arguments]
    return CliRunner().invoke(bearings, list(map(str, arguments)), catch_exceptions=False, env={"BEARINGS_DEBUG": "1"})


def ask(repo, *arguments):
    done = run(repo, *arguments, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def rows(repo):
    return ask(repo, "list", "--all")["checkpoints"]


def ids(repo):
    return [row["id"] for row in rows(repo)]


def problems(repo):
    """The listing's problems, by file name."""
    return {problem["path"].rpartition("/")[2]: problem["message"] for problem in ask(repo, "list")["problems"]}


def shown(repo, *ref):
    return ask(repo, "show", *ref)["checkpoint"]


def findings(repo, code, *ref):
    return [finding for finding in ask(repo, "show", *ref)["findings"] if finding["code"] == code]


def tasks(checkpoint):
    return [(task["text"], task["state"]) for task in checkpoint["remaining"]]


def sections(checkpoint):
    return {section["title"]: section["text"] for section in checkpoint["sections"]}
