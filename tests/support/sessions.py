"""Reading transcripts back as entries."""

from bearings.catalog.catalog import Catalog


def entries(repo):
    catalog = Catalog(repo.project)
    return [catalog.load(row) for row in catalog.scan().rows]


def only(repo, transcript):
    transcript.write()
    (checkpoint,) = entries(repo)
    return checkpoint
