"""Whether a checkpoint still has the SHA-256 that it records."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint

KEY = "integrity_hash"

# Writers copy the recipe's example, which shows only the start of a hash. This much is no accident.
_SHORTEST = 16


def check_integrity(checkpoint: Checkpoint, recorded: str | None, source: str | None) -> None:
    """Set the `Integrity` fact. `source` is JSON or YAML that has passed the limits on data; prose has none."""
    if not recorded:
        checkpoint.facts["Integrity"] = "absent"
        return
    wanted = recorded.casefold().removeprefix("sha256:").strip(". …")
    actual = _sha256(source) if source else None
    if actual and len(wanted) >= _SHORTEST and actual.startswith(wanted):
        checkpoint.facts["Integrity"] = "verified"
        return
    checkpoint.facts["Integrity"] = "unverified"
    checkpoint.findings.append(
        Finding(
            code="integrity-unverified",
            severity="note",
            message="Its SHA-256 could not be verified. A model writes that hash, so this alone proves no damage.",
            evidence=[f"recorded: {recorded}", *([f"computed: sha256:{actual}"] if actual else [])],
        )
    )


def _sha256(source: str) -> str | None:
    """Of the key-sorted JSON, less the hash itself. Here numbers must be numbers, so the text is parsed anew."""
    try:
        content = _typed(source)
        for holder in (content, content.get("metadata")):
            if isinstance(holder, dict):
                holder.pop(KEY, None)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    except (AttributeError, TypeError, ValueError, RecursionError):
        return None


def _typed(source: str) -> Any:
    if source.lstrip().startswith("{"):
        return json.loads(source)
    import yaml

    with suppress(yaml.YAMLError, LookupError):
        return yaml.safe_load(source)
    return None
