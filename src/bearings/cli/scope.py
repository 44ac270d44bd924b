"""What every command works on: the project that was asked for, and the entry that a REF names."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

import click
from click.shell_completion import CompletionItem

from bearings.catalog import refs
from bearings.catalog.catalog import Catalog
from bearings.catalog.projects import open_project
from bearings.catalog.row import Listing, Row
from bearings.cli import output
from bearings.cli.entries import DEFAULT_LIMIT, Entry
from bearings.model.display import one_line
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.resume.offer import Offer

_SEE_LIST, _SEE_DOCTOR = "`bearings list` shows what there is", "`bearings doctor` shows where Bearings looked"


class Scope:
    def __init__(self, directory: str) -> None:
        self.directory = directory

    @cached_property
    def project(self) -> Project:
        return open_project(self.directory)

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.project)

    @cached_property
    def listing(self) -> Listing:
        with output.scan_progress() as progress:
            return self.catalog.scan(progress)

    @cached_property
    def offer(self) -> Offer:
        return Offer(self.catalog)

    def find(self, ref: str) -> Row:
        return refs.direct(self.catalog, ref) or refs.find(self.catalog, self.listing, ref)

    def find_to_change(self, ref: str) -> Row:
        """Words that stand only somewhere in an entry's text are too weak a reason to act on it."""
        if row := refs.direct(self.catalog, ref):
            return row
        found = refs.look_up(self.catalog, self.listing, ref)
        if found.by_content:
            rows = refs.matching(self.catalog, self.listing.rows, ref)[:DEFAULT_LIMIT]
            raise refs.Ambiguous(f"“{ref}” is in no title, only in the text of these. Name one by its number.", rows)
        return found.row

    def default(self) -> tuple[Row, list[str]]:
        """The entry to offer, and what was passed over for it."""
        choice = self.offer.choose(self.listing, datetime.now().astimezone())
        if choice.options:
            raise refs.Ambiguous(f"{choice.question} Name it by its number.", choice.options)
        if not choice.row:
            way_out = _SEE_LIST if self.listing.rows else _SEE_DOCTOR
            nothing = f"Nothing to resume in {self.project.name}. {way_out}."
            raise BearingsError("\n".join([nothing, *choice.notes, *self.checkout_summary()]))
        return choice.row, choice.notes

    def checkout_summary(self) -> list[str]:
        from bearings.resume.survey import checkout_summary  # Only an empty project asks git for this.

        return checkout_summary(self.project)

    def print_entries(self, entries: list[Entry], *, words: Sequence[str] = (), stderr: bool = False) -> None:
        from bearings.cli.table import print_table  # Rich would add a fifth to `list --json`.

        print_table(entries, self.project, words=words, stderr=stderr)


pass_scope = click.make_pass_decorator(Scope)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def complete_ref(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    try:
        rows = Scope(context.find_root().params.get("directory") or ".").catalog.scan().rows
    except BearingsError:
        return []
    ids = {row.id: row.title for row in reversed(rows) if row.id.startswith(typed) and row.id.isprintable()}
    named = [CompletionItem(name, help=one_line(title)) for name, title in ids.items()]
    return named or [CompletionItem(typed, "file")]
