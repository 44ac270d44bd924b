"""Drift: whether a checkpoint is still true."""

from datetime import datetime

from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Drift
from bearings.repo.checkout import Checkout


def drift(checkpoint: Checkpoint, checkout: Checkout, now: datetime) -> Drift:
    return Drift(reason="It has not been checked against the repository.")
