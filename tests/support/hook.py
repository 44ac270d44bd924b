"""Events for the hook, and the entries and sessions that it answers from."""

import json

from bearings.catalog.catalog import Catalog
from bearings.resume.assess import Assessor
from bearings.resume.handover import prepare
from bearings.sources.claude_home import config_dir, folder_name
from bearings.state import log
from tests.support.repo import write
from tests.support.transcripts import Claude

DIRECTION = "Start with the quoting rules"
RISK = "Keep legacy_export.py until March"
RULE = "Never force-push to main."
ENTRY = ".claude/checkpoints/20260609-150000-csv-export.md"


def event(repo, name="SessionStart", **fields):
    usual = {"hook_event_name": name, "session_id": "s-1", "cwd": str(repo.root), "source": "startup"}
    return json.dumps({**usual, **fields}, default=str).encode()


def save(repo, branch="main", more=""):
    head = f"---\nstatus: paused\nbranch: {branch}\ntimestamp: 2026-06-09T15:00:00Z\n---\n"
    return repo.write(ENTRY, f"{head}## Remaining Work\n- Mend `README.md`\n## Handoff Risks\n- {RISK}\n{more}")


def press_continue(repo, path=None, **options):
    catalog = Catalog(repo.project)
    assessment = Assessor(catalog).assess(catalog.open_path(path or save(repo)))
    prepare(repo.project, assessment, **options).proceed(DIRECTION)


def keep_a_rule(repo):
    memory = config_dir() / "projects" / folder_name(str(repo.root)) / "memory"
    write(memory / "MEMORY.md", "- [Pushing](feedback_push.md)\n")
    write(memory / "feedback_push.md", f"---\ntype: feedback\n---\n{RULE}\n")


def work(repo, session="s-1", goal="Stream the export"):
    return Claude(repo.root, session).prompt(goal).task("1", "Cover credit notes").edit("src/quoting.py").write()


def deliveries(repo):
    return [record for record in log.read(repo.project.key).records if record["resolution"] == "delivered"]
