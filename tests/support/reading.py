"""Reading a piece of Markdown, and a project's files as a user's first scan would."""

from textwrap import dedent

from bearings.catalog.catalog import Catalog
from bearings.reader.read import read_markdown


def read(text):
    return read_markdown(dedent(text).removeprefix("\n"))


def listing(repo):
    return Catalog(repo.project).scan()


def only_entry(repo):
    """The project's one entry, which is listed with no problem beside it."""
    catalog = Catalog(repo.project)
    found = catalog.scan()
    assert (len(found.rows), found.problems) == (1, [])
    return catalog.load(found.rows[0])


def opened(repo, path):
    catalog = Catalog(repo.project)
    return catalog.load(catalog.open_path(path))
