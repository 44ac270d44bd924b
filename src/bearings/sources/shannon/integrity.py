"""Whether a checkpoint still has the SHA-256 that it records."""

import hashlib
import json

import yaml

from bearings.model.checkpoint import Content
from bearings.model.finding import Finding, Severity

KEY = "integrity_hash"

# Writers copy the recipe's example, which shows only the start of a hash. This much is no accident.
_SHORTEST = 16


def with_integrity(content: Content, recorded: str | None, source: str | None) -> Content:
    """`source` is JSON or YAML that has passed the limits on data; prose has none."""
    wanted = (recorded or "").casefold().removeprefix("sha256:").strip(". …")
    actual = _sha256(source) if source and recorded else ""
    if not recorded or (len(wanted) >= _SHORTEST and actual.startswith(wanted)):
        return content.adding(facts={"Integrity": "verified" if recorded else "absent"})
    note = Finding(
        "integrity-unverified",
        Severity.NOTE,
        "Its SHA-256 could not be verified. A model writes that hash, so this alone proves no damage.",
        evidence=(f"recorded: {recorded}", *([f"computed: sha256:{actual}"] if actual else [])),
    )
    return content.adding(facts={"Integrity": "unverified"}, findings=[note])


def _sha256(source: str) -> str:
    """Of the key-sorted JSON, less the hash itself. Here numbers must be numbers, so the text is parsed anew."""
    try:
        content = json.loads(source) if source.lstrip().startswith("{") else yaml.safe_load(source)
        for holder in (content, content.get("metadata")):
            if isinstance(holder, dict):
                holder.pop(KEY, None)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    except (AttributeError, TypeError, ValueError, LookupError, RecursionError, yaml.YAMLError):
        return ""
