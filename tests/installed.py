"""Uses an installed `bearings` as a newcomer would: python -m tests.installed PATH/TO/bearings"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.data import site
from tests.support.terminal import Terminal


def check(command, scratch):
    project = site(scratch)
    where = {"cwd": project.project, "env": project.env}

    def run(*arguments, given=""):
        return subprocess.run([command, *arguments], input=given, check=True, capture_output=True, text=True, **where)

    with Terminal([command, "demo"], **where) as demo:
        demo.wait_for("Remaining Work")
        demo.press("q")
        assert demo.finish() == 0

    run("save", "Export invoices", "--remaining", "Quote line breaks")
    with Terminal([command], **where) as app:
        app.wait_for("Quote line breaks")
        app.press("v")
        app.wait_for("Git Snapshot")
        app.press("\x03")
        assert app.finish() == 0

    run("setup")
    run("continue", "1", "--item", "1")
    settings = json.loads((project.project / ".claude/settings.local.json").read_text())
    hook = settings["hooks"]["SessionStart"][0]["hooks"][0]["command"]
    event = {"hook_event_name": "SessionStart", "source": "startup", "session_id": "s-1", "cwd": str(project.project)}
    answer = subprocess.run(hook, shell=True, input=json.dumps(event), capture_output=True, text=True, **where)
    assert "Quote line breaks" in json.loads(answer.stdout)["hookSpecificOutput"]["additionalContext"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]).absolute(), Path(scratch).resolve())
    print("The installed app, demo and hook work.")
