"""The worst files that fit the size limit, read by the command under a cap on memory and processor time."""

import json
import subprocess
import sys

import pytest

from bearings.formats.text import MAX_BYTES

resource = pytest.importorskip("resource")

MEMORY = 1 << 30
SECONDS = 40
"""Of processor time. Each case needs a few, and one that is quadratic needs hours."""


def filled(start, unit):
    return (start + unit * (MAX_BYTES // len(unit))).encode()[:MAX_BYTES]


def alias_bomb():
    levels = (f"l{level}: &l{level} [{', '.join([f'*l{level - 1}'] * 9)}]" for level in range(1, 20))
    return "l0: &l0 [boom]\n" + "\n".join(levels)


REFUSED = {
    "oversized.md": (lambda: filled("", "a") + b"a", "limit of 2 MB"),
    "brackets.json": (lambda: filled("", "["), "limit of 64 levels"),
    "brackets.yaml": (lambda: "next: " + "[" * 500 + "]" * 500, "limit of 64 levels"),
    "dashes.yaml": (lambda: filled("next:\n", "- "), "limit of 64 levels"),
    "bomb.yaml": (alias_bomb, "aliases expand"),
    "bomb.md": (lambda: f"---\n{alias_bomb()}\n---\n", "aliases expand"),
}
READ = {
    "one-word.md": lambda: filled("## Next\n- ", "a"),
    "one-line-of-reports.md": lambda: filled("## Summary\n", "3 tests pass. "),
    "one-line-of-markup.md": lambda: filled("## Tests\n- ", "[(`*<~|:/"),
    "one-heading.md": lambda: filled("## Next\n- A\n# ", "(a: "),
    "one-row.md": lambda: filled("## Tests\n|a|b|\n|-|-|\n", "|ok"),
    "blank-lines.md": lambda: filled("## Next\n- A", "\n"),
    "open-comments.md": lambda: filled("## Next\n- A", "\n<!--"),
    "items.md": lambda: filled("## Tests", "\n- a: ok"),
    "headings.md": lambda: filled("## Next\n- A", "\n### Todo"),
    "nested.md": lambda: "## State\n" + "".join(f"{'  ' * level}- Next:\n" for level in range(64)) * 150,
    "values.json": lambda: filled('{"next": [', "1,"),
    "keys.yaml": lambda: filled("", "next: [a]\n"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def list_beside_a_good_one(repo, files):
    repo.write("HANDOFF.md", "# Retry uploads\n## Next\n- Cap the retries\n")
    for name, content in files.items():
        repo.write(f".claude/handoffs/{name}", content)
    command = [sys.executable, "-m", "bearings", "list", "--json"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert "Retry uploads" in [entry["title"] for entry in answer["checkpoints"]]
    return answer


def test_a_file_past_a_limit_is_a_problem_that_names_the_limit(repo):
    answer = list_beside_a_good_one(repo, {name: content() for name, (content, _) in REFUSED.items()})
    messages = {problem["path"].rpartition("/")[2]: problem["message"] for problem in answer["problems"]}
    assert messages.keys() == REFUSED.keys()
    assert [name for name, (_, limit) in REFUSED.items() if limit not in messages[name]] == []


@pytest.mark.parametrize("name", READ)
def test_a_file_within_the_limits_is_listed(repo, name):
    answer = list_beside_a_good_one(repo, {name: READ[name]()})
    assert (answer["total"], answer["problems"]) == (2, [])
