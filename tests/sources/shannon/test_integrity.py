import hashlib
import json

import pytest
import yaml

from tests.support.asking import findings, shown
from tests.support.shannon import NAME, remember

CONTENT = {
    "checkpoint_id": "W2",
    "context": {"user_intent": "Reçus"},
    "metadata": {"size_bytes": 10, "can_restore": True},
}
DIGEST = hashlib.sha256(json.dumps(CONTENT, sort_keys=True).encode()).hexdigest()


def sealed(recorded, **changes):
    return CONTENT | {"metadata": CONTENT["metadata"] | {"integrity_hash": recorded}} | changes


@pytest.mark.parametrize(
    "content",
    [
        sealed(f"sha256:{DIGEST}"),
        sealed(DIGEST.upper()),
        sealed(f"sha256:{DIGEST[:16]}..."),
        yaml.safe_dump(sealed(DIGEST)),
    ],
    ids=["usual", "bare", "shortened", "yaml"],
)
def test_a_hash_of_the_content_without_it_is_verified(repo, content):
    assert shown(repo, remember(repo, NAME, content))["facts"]["Integrity"] == "verified"
    assert findings(repo, "integrity-unverified") == []


@pytest.mark.parametrize(
    "content",
    [
        sealed(DIGEST, checkpoint_id="W3"),
        sealed(DIGEST[:6]),
        json.dumps(sealed(DIGEST))[:-1],
        f"# Checkpoint\n**Checkpoint ID**: W2\n**Integrity Hash**: `{DIGEST}`\n",
    ],
    ids=["edited", "too short", "truncated", "prose"],
)
def test_any_other_is_unverified_which_is_only_a_note(repo, content):
    assert shown(repo, remember(repo, NAME, content))["facts"]["Integrity"] == "unverified"
    assert [finding["severity"] for finding in findings(repo, "integrity-unverified")] == ["note"]


def test_with_no_hash_it_is_absent_and_nothing_is_reported(repo):
    assert shown(repo, remember(repo, NAME, CONTENT))["facts"]["Integrity"] == "absent"
    assert findings(repo, "integrity-unverified") == []
