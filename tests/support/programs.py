"""Stand-ins on PATH for programs that Bearings starts."""

import json
import shlex
import sys


class StandIn:
    """Writes down how it was called, runs the Python in `then`, and exits with `status`."""

    def __init__(self, home, name, *, status=0, reads=False, then=""):
        self.path = home / "bin" / name
        self._calls = home / f"{name}.calls"
        script = home / f"{name}.py"
        script.write_text(
            "import json, os, subprocess, sys\n"
            f"call = dict(args=sys.argv[1:], cwd=os.getcwd(), stdin={reads} and sys.stdin.buffer.read().decode())\n"
            f"{then}\n"
            f"print(json.dumps(call), file=open({str(self._calls)!r}, 'a'), flush=True)\n"
            f"sys.exit({status})\n"
        )
        self.path.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, str(script)])} "$@"\n')
        self.path.chmod(0o755)

    @property
    def calls(self):
        return [json.loads(line) for line in self._calls.read_text().splitlines()] if self._calls.exists() else []
