"""GSD's, the journal's and Shannon's files read the same however an editor or a chat has saved them."""

import json
import re

import pytest

from tests.support import gsd, journal, shannon
from tests.support.asking import rows, shown

TIMED = gsd.front(date=gsd.PAUSED)
ENTRY = f"{TIMED}\n## Feelings\n\nFine\n\n{journal.handoff('/srv/invoicer', description='Reçus')}"
PROJECTS = {
    "gsd": {gsd.NOTE: gsd.note(), gsd.HANDOFF: gsd.handoff(), gsd.STATE: gsd.state()},
    "journal": {".private-journal/2026-06-09/15-00-00-000001.md": ENTRY},
    "shannon": {
        f".serena/memories/{shannon.NAME}.md": json.dumps(shannon.nested(current_focus="Reçus"), ensure_ascii=False),
        ".serena/memories/latest_checkpoint.md": shannon.NAME,
    },
}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: re.sub("[█░]", "=", text).replace("\n", "\r\n").encode("cp1252"),
    "blank lines above": lambda text: f"\n\n\n{text}".encode(),
    "fenced": lambda text: f"```\n{text}\n```\n".encode(),
    "loud headings": lambda text: re.sub(
        r"(?m)^## (.*)", lambda found: f"### 📌 **{found[1].upper()}**", text
    ).encode(),
    "other bullets": lambda text: re.sub(r"(?m)^- ", "* ", text).encode(),
}
FIELDS = ("title", "saved_at", "paths", "objective", "remaining", "completed", "decisions", "facts", "progress")


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("source", PROJECTS)
def test_it_reads_as_the_clean_one_does(repo, source, saving):
    def read(save):
        for path, text in PROJECTS[source].items():
            repo.write(path, save(text))
        assert len(rows(repo)) == 1
        found = shown(repo)
        return {field: found[field] for field in FIELDS}

    assert read(SAVINGS[saving]) == read(str.encode)
