"""A repository's git settings."""

from bearings.repo.git import Root, fields, git


def read_config(root: Root) -> dict[str, str]:
    """Every setting in force. Of one that is given twice, the last."""
    entries = (entry.partition("\n") for entry in fields(git(root, "config", "--list", "-z")))
    return {key: value for key, _, value in entries}


def subsections(config: dict[str, str], section: str, key: str) -> dict[str, str]:
    """Each `section.NAME.key` by its NAME."""
    prefix, suffix = f"{section}.", f".{key}"
    return {
        name[len(prefix) : -len(suffix)]: value
        for name, value in config.items()
        if name.startswith(prefix) and name[len(prefix) :].endswith(suffix)
    }


def without_filters(config: dict[str, str]) -> list[str]:
    """Settings that switch off every clean filter. A filter is a program, and Git LFS's writes to `.git`."""
    names = {*subsections(config, "filter", "clean"), *subsections(config, "filter", "process")}
    return [f"filter.{name}.{setting}" for name in sorted(names) for setting in ("clean=", "process=", "required=0")]
