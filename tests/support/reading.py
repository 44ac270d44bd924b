"""Reading a piece of Markdown, and a project's files as a user's first scan would."""

from textwrap import dedent

from bearings.catalog.catalog import Catalog
from bearings.reader.prose import read_prose


def read(text):
    return read_prose(dedent(text).removeprefix("\n"))


def remaining(checkpoint):
    return [task.text for task in checkpoint.remaining]


def results(checkpoint):
    return [(check.check, check.result) for check in checkpoint.validation]


def sections(checkpoint):
    return {section.title: section.text for section in checkpoint.sections}


def findings(checkpoint):
    return {finding.code: finding for finding in checkpoint.findings}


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
