"""What every model shares."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Building validators on first use keeps them off the start-up path.
    model_config = ConfigDict(defer_build=True, extra="forbid")
