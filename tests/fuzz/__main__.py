"""Coverage-guided fuzzing of the readers, each in a process of its own. What breaks one is kept in .fuzz/."""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bearings.sources.registry import NAMES

READERS = (*NAMES, "memory", "notes")


def fuzz(reader, seconds):
    folder = Path(".fuzz", reader).absolute()
    (folder / "inputs").mkdir(parents=True, exist_ok=True)
    limits = [f"-max_total_time={seconds}", "-max_len=16384", "-len_control=0", "-timeout=20", "-rss_limit_mb=1024"]
    with (folder / "log").open("w") as log, tempfile.TemporaryDirectory() as scratch:
        target = ["tests.fuzz.notes"] if reader == "notes" else ["tests.fuzz.target", reader, scratch]
        command = [sys.executable, "-m", *target, folder / "inputs", *limits]
        failed = subprocess.run([*command, f"-artifact_prefix={folder}/"], stdout=log, stderr=log).returncode
    done = re.search(r"Done (\d+) runs", (folder / "log").read_text(errors="replace"))
    print(f"{reader}: " + (f"{int(done[1]):,} inputs, no fault" if done else f"FAULT, see {folder}/log"), flush=True)
    return bool(failed)


parser = argparse.ArgumentParser(prog="make fuzz ARGS=", description=__doc__)
parser.add_argument("readers", nargs="*", help=f"default: all of {', '.join(READERS)}")
parser.add_argument("--seconds", type=int, default=600, help="for each reader")
parser.add_argument("--jobs", type=int, default=2)
options = parser.parse_args()
with ThreadPoolExecutor(options.jobs) as pool:
    sys.exit(any(list(pool.map(lambda reader: fuzz(reader, options.seconds), options.readers or READERS))))
