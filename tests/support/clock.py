"""The moment at which every test takes place."""

from datetime import UTC, datetime

NOW = datetime(2026, 6, 9, 16, 0, tzinfo=UTC)
