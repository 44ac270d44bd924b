"""The benchmark: medians of whole processes, as ratios to a bare Textual app measured in the same run. Linux only."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from tests.bench import big_repo, data, measures
from tests.support.transcripts import ordinary_session

RIVALS = {"claude-resume": "0.1.8", "fast-resume": "2.14.0"}
RIVALS_FOLDER = Path(".bench/rivals").absolute()

# By the start of a figure's name, the most that it may be, as a multiple of its floor.
TARGETS = {
    "first frame, warm": 1.35,
    "first frame, no cache": 2.2,
    "first frame, added by": 0.2,
    "first scan": 25,
    "overview": 1.5,
    "summary": 2.5,
    "list": 1.1,
    "hook, nothing": 0.5,
    "hook, with": 1.5,
    "assessment, 19,000": 1.5,
    "assessment": 1,
    "View full": 1,
    "key to": 3,
    "mark": 1,
}
# The same, for those that are held to so many seconds or MiB whatever the floor.
LIMITS = {
    "peak memory, warm": 86,
    "peak memory, no cache": 89,
    "snapshot time": 3,
    "snapshot memory": 150e6 / (1 << 20),
}


class Figures(defaultdict):
    def __init__(self, runs):
        super().__init__(list)
        self.runs = runs

    def take(self, measure, site, *arguments, runs=None):
        """Each run is set against a floor measured just before it, so that both meet the same conditions."""
        for _ in range(runs or self.runs):
            taken = measures.floor(site) | measure(site, *arguments)
            for name, value in taken.items():
                self[name].append((value, value / taken[_floor_of(name)]))

    def report(self, title, judged):
        print(f"\n{title}\n\n| Measure | Median | Ratio | Target |\n|---|---|---|---|")
        for name, values in self.items():
            value, ratio = map(median, zip(*values, strict=True))
            cells = (f"{value:.1f}", "") if "%" in name else (_amount(name, value), f"{ratio:.2f}")
            print(f"| {name} | {' | '.join(cells)} | {_verdict(name, value, ratio) if judged else ''} |", flush=True)


def _amount(name, value):
    return f"{value:.0f} MiB" if "memory" in name else f"{value * 1000:,.1f} ms"


def _verdict(name, value, ratio):
    for limits, figure in ((TARGETS, ratio), (LIMITS, value)):
        if limit := next((limit for start, limit in limits.items() if name.startswith(start)), None):
            return f"{limit if limits is TARGETS else _amount(name, limit)}{', missed' if figure > limit else ''}"
    return ""


def _floor_of(name):
    if name.startswith("mark"):
        return "key to next summary"
    return "floor memory" if "memory" in name else "floor key" if "key" in name else "floor"


def checkpoints(folder, figures, count):
    site = data.add_checkpoints(data.site(folder), count)
    figures.take(measures.cold_frame, site)
    figures.take(measures.cold_scan, site, count, runs=1)
    measures.listing(site)
    for measure in (measures.warm_app, measures.listing, measures.hooks):
        figures.take(measure, site)
    figures.take(measures.long_log, site, 100_000)
    figures.take(measures.idle, site, runs=1)
    figures.report(f"{count:,} checkpoints", judged=count == 10_000)


def large(folder, figures):
    site = data.site(folder / "repository", big_repo.build(folder / "big"))
    figures.take(measures.assessments, site, {name: age for name, (age, _) in big_repo.CHECKPOINTS.items()})
    site = data.add_checkpoints(data.site(folder / "file"), 1, notes_bytes=1 << 20)
    figures.take(measures.view_full, site)
    for agent, session, name in (
        ("Claude Code", ordinary_session(site.project, "A long day"), "long.jsonl"),
        ("Codex", data.codex_session(site.project, "A long day"), "rollout-long.jsonl"),
    ):
        figures.take(measures.session_end, site, agent, session.write(folder / name, repeat_to=100 << 20))
    figures.report("A large repository, file and transcript", judged=True)


def handoffs(folder, figures):
    site = data.site(folder, big_repo.build_with_handoffs(folder / "project"))
    measures.first_verdict(site)
    figures.take(measures.first_verdict, site)
    figures.report("64 long handoffs and 500 commits, warm", judged=True)


def projects(folder, figures):
    site = data.site(folder, folder / "code")
    for number in range(50):
        data.add_project(site, number)
    measures.overview(site)
    figures.take(measures.overview, site)
    figures.report("The overview of 50 projects", judged=True)


def rivals(folder, figures):
    if not RIVALS_FOLDER.exists():
        subprocess.run([sys.executable, "-m", "venv", RIVALS_FOLDER], check=True)
    pins = [f"{name}=={version}" for name, version in RIVALS.items()]
    subprocess.run([RIVALS_FOLDER / "bin/pip", "install", "--quiet", *pins], check=True)
    site, now = data.site(folder), datetime.now(UTC)
    for number in range(1000):
        start = now - timedelta(minutes=10 * (number + 1))
        session = ordinary_session(site.project, f"{data.title_word(number)} Export invoices", start=start)
        session.write(session.default_path(site.home / ".claude"))
    figures.take(measures.populated_frame, site, "bearings", measures.BEARINGS)
    for name in RIVALS:
        figures.take(measures.populated_frame, site, name, RIVALS_FOLDER / "bin" / name)
    figures.report("A populated frame over 1,000 transcripts", judged=False)


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="counts of checkpoints, `large`, `handoffs`, `projects` or `rivals` (default: all)"
    )
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {options.runs} runs")
    for part in options.parts or ["10000", "large", "handoffs", "projects", "rivals", "1000", "100000"]:
        with tempfile.TemporaryDirectory(prefix="bearings-bench-") as scratch:
            folder, figures = Path(scratch).resolve(), Figures(options.runs)
            if part.isdecimal():
                checkpoints(folder, figures, int(part))
            else:
                {"large": large, "handoffs": handoffs, "projects": projects, "rivals": rivals}[part](folder, figures)


main()
