"""How a checkpoint's time is known. It stands alone because a row needs it, and a list needs no more of the model."""

from enum import StrEnum


class TimeOrigin(StrEnum):
    RECORDED = "recorded"
    NAME = "name"
    GIT = "git"
    MTIME = "mtime"
