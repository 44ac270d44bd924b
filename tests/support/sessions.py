"""Reading transcripts back as entries."""

from bearings.catalog.catalog import Catalog
from bearings.model.legacy import new


def entries(repo):
    catalog = Catalog(repo.project)
    return [new(catalog.load(row)) for row in catalog.scan().rows]


def only(repo, transcript):
    transcript.write()
    (checkpoint,) = entries(repo)
    return checkpoint
