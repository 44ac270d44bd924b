"""The entry point. The hook is split off first: it cannot afford click, nor click's exit statuses."""

import atexit
import gc
import sys

_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    # Nearly all that is made at start-up lives until the end. Not collecting it saves a sixth of `list`'s time.
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from bearings.cli.hook import run_hook

        sys.exit(run_hook(sys.argv[2:]))

    from bearings.cli.main import run

    run()


if __name__ == "__main__":
    main()
