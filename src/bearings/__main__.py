"""The entry point. The hook is split off first: it cannot afford click, nor click's exit statuses."""

import atexit
import gc
import sys

_MADE_AT_START_UP = 120_000
_THRESHOLDS_AFTERWARDS = 10_000, 1, 1


def _end_start_up(_phase: str, _about: object) -> None:
    """From here on, collect what is new. Otherwise the summaries that the app has shown pile up, to 15 MB."""
    gc.callbacks.remove(_end_start_up)
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS_AFTERWARDS)


def main() -> None:
    # Nearly all that is made at start-up lives until the end. Not collecting it saves a sixth of `list`'s time.
    gc.set_threshold(_MADE_AT_START_UP)
    gc.callbacks.append(_end_start_up)
    atexit.register(gc.freeze)
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from bearings.cli.hook import run_hook

        sys.exit(run_hook(sys.argv[2:]))

    from bearings.cli.main import run

    run()


if __name__ == "__main__":
    main()
