"""The entry point. The hook is split off first: it cannot afford click, nor click's exit statuses."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from bearings.cli.hook import run_hook

        sys.exit(run_hook(sys.argv[2:]))

    from bearings.cli.main import run

    run()


if __name__ == "__main__":
    main()
