"""The manual: its links, its pictures and its walk-through."""

import re
from pathlib import Path

import pytest

from bearings.demo.build import build
from bearings.demo.environment import swapped_environment
from bearings.tui.app import BearingsApp
from tests.support.driving import driving

TOP = Path(__file__).parents[1]
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    for target in re.findall(r"\]\(([\w./#-]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [(path, at) for path, at in links(page) if not path.exists() or (at and at not in anchors(path))] == []


def test_every_page_and_picture_is_linked_to():
    linked = {path for page in PAGES for path, _ in links(page)}
    assert {path.resolve() for path in (*PAGES[1:], *TOP.glob("screenshots/*"))} - linked == set()


async def test_the_morning_goes_as_written(tmp_path, now):
    page = (TOP / "docs/morning.md").read_text(encoding="utf-8")
    keys = [{"Enter": "enter", "-": "minus"}.get(key, key) for key in re.findall(r"<kbd>(.*?)</kbd>", page)]
    demo = build(tmp_path, now)
    with swapped_environment(demo.env):
        async with driving(BearingsApp(demo.project, launching=False), (80, 24)) as app:
            await app.press(*keys)
    brief = app.app.return_value.brief
    quoted = re.search(r"(?s)```markdown\n(.*?)\n```", page)[1].split("\n\n")
    assert [part for part in quoted if part not in brief] == []
    assert "Legal" not in brief
