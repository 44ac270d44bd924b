"""`bearings log`."""

from collections import Counter

import click

from bearings.cli import output
from bearings.cli.documents import records as documents
from bearings.cli.documents.common import SCHEMA, Problem
from bearings.cli.scope import Scope, json_option, pass_scope
from bearings.model.display import count, one_line
from bearings.state import log


@click.command("log")
@json_option
@pass_scope
def command(scope: Scope, as_json: bool) -> None:
    """Print the restore log, oldest first."""
    path, (records, damaged) = log.log_path(scope.project.key), log.read(scope.project.key)
    problems = [f"line {number}: not a record, so it is passed over" for number in damaged]
    if as_json:
        listed = [Problem(path=str(path), message=message) for message in problems]
        output.document(documents.Log(schema=SCHEMA, path=str(path), records=records, problems=listed))
        return
    for record in records:
        at = str(record.get("at", ""))[:16].replace("T", " ")
        entry = one_line(" → ".join(filter(None, [str(record.get("checkpoint_id", "")), log.gist(record)])))
        output.result(f"{one_line(at):16}  {one_line(str(record.get('resolution'))):9}  {entry}")
    totals = Counter(str(record.get("resolution")) for record in records)
    tally = ", ".join(f"{number} {kind}" for kind, number in totals.most_common())
    output.remark(f"{count(len(records), 'record')} ({tally}) in {path}" if records else "The restore log is empty.")
    output.remark(*(f"{path}: {message}" for message in problems))
