"""The measurements. Each runs a whole process once, and gives its figures by name. Times are in seconds."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.data import lengthen_log, task_word, title_word
from tests.support.terminal import Terminal

BEARINGS = str(Path(sys.executable).with_name("bearings"))
DOWN = "\x1b[B"
KEYS = 9

# In a process of its own, imports included. Prints the seconds that one assessment took.
_ASSESS = """
import sys, time
from bearings.catalog.catalog import Catalog
from bearings.catalog.projects import open_project
from bearings.resume.assess import Assessor
catalog = Catalog(open_project("."))
row = next(row for row in catalog.scan().rows if row.id.endswith(sys.argv[1]))
started = time.perf_counter()
assessment = Assessor(catalog).assess(row)
print(time.perf_counter() - started)
assert assessment.drift.commit_count and assessment.probably_done
"""
# A child's peak memory starts from its parent's, so a small parent measures it.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def terminal(site, *command):
    return Terminal(command, cwd=site.project, env=site.env)


def peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def settle(app):
    """Wait until it has stopped both drawing and working."""
    before = None
    while before is None or cpu_seconds(app.process) - before > 0.03:
        before = cpu_seconds(app.process)
        app.drain(0.3)


def key(app, keys, expected):
    app.drain(0.15)
    app.press(keys)
    return app.wait_for(expected)


def floor(site):
    with terminal(site, sys.executable, Path(__file__).with_name("floor.py")) as app:
        start = app.wait_for("row0005")
        settle(app)
        key(app, DOWN, "row000")
        repaint = median(key(app, DOWN, "row00") for _ in range(KEYS))
        return {"floor": start, "floor key": repaint, "floor memory": peak_mib(app.process)}


def warm_app(site):
    with terminal(site, BEARINGS) as app:
        figures = {"first frame, warm": app.wait_for(title_word(1)), "summary, warm": app.wait_for(task_word(0))}
        settle(app)
        figures["key to next summary"] = median(key(app, DOWN, task_word(number)) for number in range(1, KEYS + 1))
        figures["key to filtered list"] = median(_filter(app, number) for number in range(100, 1000, 100))
        settle(app)
        figures["peak memory, warm"] = peak_mib(app.process)
        figures["mark, against a key to the next summary"] = _mark(app)
    shutil.rmtree(site.env["XDG_STATE_HOME"])
    return figures


def _mark(app):
    """Each changes the log, so the rows in view are read again. That is over before the next."""
    for keys in ("g", "\r"):
        app.press(keys)
        settle(app)
    times = []
    for _ in range(5):
        times.append(key(app, "x", "1 done"))
        settle(app)
        app.press("z")
        settle(app)
    return median(times)


def _filter(app, number):
    """The last key typed brings an entry to the list that was not on screen before."""
    word = title_word(number)
    app.press("/")
    settle(app)
    app.press(word[:4])
    settle(app)
    took = key(app, word[4], title_word(number + 5))
    for _ in range(2):
        app.press("\x1b")
        app.drain(0.2)
    return took


def long_log(site, count):
    """A third each are marks, ignores and choices. The log has grown since the app last saw it."""

    def first_frame():
        with terminal(site, BEARINGS) as app:
            return app.wait_for(title_word(1)), app.wait_for(task_word(0))

    without, _ = first_frame()
    run(site, BEARINGS, "mark", "3", "--add", "Tell support", "--section", "remaining")
    run(site, BEARINGS, "continue", "3", "--item", "1", "--yes")
    run(site, BEARINGS, "ignore", "3")
    lengthen_log(next(Path(site.env["XDG_STATE_HOME"]).rglob("restore.jsonl")), count)
    frame, summary = first_frame()
    shutil.rmtree(site.env["XDG_STATE_HOME"])
    return {f"first frame, added by a log of {count:,} records": frame - without, "its summary with that log": summary}


def idle(site, seconds=10):
    with terminal(site, BEARINGS) as app:
        app.wait_for(task_word(0))
        settle(app)
        app.drain(2)
        before = cpu_seconds(app.process)
        time.sleep(seconds)
        return {"idle CPU, %": 100 * (cpu_seconds(app.process) - before) / seconds}


def cold_frame(site):
    site.forget()
    with terminal(site, BEARINGS) as app:
        return {"first frame, no cache": app.wait_for(title_word(1))}


def cold_scan(site, count):
    site.forget()
    with terminal(site, BEARINGS) as app:
        started = time.perf_counter()
        app.wait_for(task_word(0))
        during = median(key(app, DOWN, task_word(number)) for number in range(1, 4))
        app.wait_for(f"{count:,} entries", patience=900)
        figures = {"first scan": time.perf_counter() - started, "key during the scan": during}
        settle(app)
        figures["until the newest 100 have their verdicts"] = time.perf_counter() - started
        return figures | {"peak memory, no cache": peak_mib(app.process)}


def listing(site):
    with terminal(site, BEARINGS, "list", "--json") as command:
        started = time.perf_counter()
        command.wait_for(title_word(19), patience=900)
        assert command.process.wait() == 0
        return {"list --json, warm": time.perf_counter() - started}


def run(site, *command, given=""):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=site.project, env=site.env, input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - started, done.stdout


def _event(site, name, **fields):
    return json.dumps({"hook_event_name": name, "session_id": "bench", "cwd": str(site.project), **fields})


def hooks(site):
    start = _event(site, "SessionStart", source="startup")
    run(site, BEARINGS, "hook", given=start)
    idling, answer = run(site, BEARINGS, "hook", given=start)
    assert "Session Continuity Context" not in answer
    run(site, BEARINGS, "continue", "1", "--item", "1", "--yes")
    delivering, answer = run(site, BEARINGS, "hook", given=start)
    assert task_word(0) in answer
    shutil.rmtree(site.env["XDG_STATE_HOME"])
    return {"hook, nothing to deliver": idling, "hook, with a brief": delivering}


def session_end(site, agent, transcript):
    event = _event(site, "SessionEnd", reason="other", transcript_path=str(transcript))
    took, peak = run(site, sys.executable, "-S", "-c", _PEAK, BEARINGS, "hook", given=event)
    assert list(Path(site.env["XDG_STATE_HOME"]).rglob("snapshots/*"))
    shutil.rmtree(site.env["XDG_STATE_HOME"])
    return {f"snapshot time, 100 MB of {agent}": took, f"snapshot memory, 100 MB of {agent}": float(peak)}


def assessments(site, ages):
    """First with no kept result, then with the one that this has left."""
    figures = {}
    for name, commits in ages.items():
        os.utime(site.project / ".git/config")  # A kept result rests on it.
        for kind in ("assessment", "kept assessment"):
            figures[f"{kind}, {commits:,} commits later"] = float(run(site, sys.executable, "-c", _ASSESS, name)[1])
    return figures


def first_verdict(site):
    with terminal(site, BEARINGS) as app:
        took = app.wait_for("probably done")
        settle(app)
        return {"summary with its verdict, 64 handoffs": took}


def overview(site):
    with terminal(site, BEARINGS) as app:
        figures = {"overview, warm": app.wait_for(title_word(1)), "its first verdict": app.wait_for("current")}
        settle(app)
        return figures


def view_full(site):
    with terminal(site, BEARINGS) as app:
        app.wait_for(task_word(0))
        settle(app)
        return {"View full, 1 MB": key(app, "v", "current_objective")}


def populated_frame(site, name, *command):
    """Cold, then warm. Each program gets the time it wants to fill its cache in between."""
    site.forget()
    figures = {}
    for state in ("cold", "warm"):
        with terminal(site, *command) as app:
            figures[f"{name}, {state}"] = app.wait_for(title_word(1))
            settle(app)
    return figures
