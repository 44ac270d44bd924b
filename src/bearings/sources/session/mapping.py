"""A recovered session as a checkpoint."""

import os
import re
import shlex
from pathlib import Path
from textwrap import indent

from bearings.model.display import count, headline
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint, Progress, Section
from bearings.repo.project import Project
from bearings.sources.session.recovered import Session, clip
from bearings.sources.session.snapshot import GitFacts
from bearings.sources.session.transcripts import worktree_of

_AGENTS = {"claude": ("Claude Code", "claude --resume"), "codex": ("Codex", "codex resume")}
_LONGEST_TITLE = 80
# A session that Bearings launched has the brief as its first prompt.
_BRIEF_TITLE = re.compile(r"## Session Continuity Context\n\n- Title: “(.+)”")


def title_of(session: Session) -> str:
    first_line = headline(_short(session.goal) or session.summary).lstrip("# ")
    return session.title or clip(first_line, _LONGEST_TITLE) or "A session with no prompt"


def entry(session_id: str, session: Session, git: GitFacts | None, project: Project, *, resumable: bool) -> Checkpoint:
    """`git` is given if it was gathered after the last turn. A session is `resumable` while its transcript exists."""
    agent, resume = _AGENTS.get(session.agent, (session.agent, None))
    root = worktree_of(session.cwd, project)
    done, total = len(session.completed), len(session.completed) + len(session.remaining)
    checkpoint = Checkpoint(
        id=session_id,
        session_id=session_id,
        title=title_of(session),
        saved_at=session.last_active,
        hint=True,
        branch=session.branch or None,
        worktree=str(root) if root else None,
        working_dir=session.cwd or None,
        objective=_short(session.goal) or session.title or None,
        summary=session.summary or session.reply or None,
        next_action=_next_action(session),
        progress=Progress(done=done, total=total, label=f"{done} of {count(total, 'task')} done") if total else None,
        remaining=session.remaining,
        completed=session.completed,
        blockers=session.blockers,
        validation=session.checks,
        says_none={"remaining"} if total else set(),
        all_done=bool(done) and done == total,
        files=[_from_top(path, root) for path in session.files],
        facts={"Agent": agent},
        sections=_sections(session),
    )
    if resumable and resume:
        checkpoint.resumes_with, checkpoint.next_command = session.agent, f"{resume} {shlex.quote(session_id)}"
    if git:
        _add_git_facts(checkpoint, git)
    if session.unfinished:
        checkpoint.status = "interrupted"
        checkpoint.findings.append(_interrupted(session.unfinished))
    if session.damaged_lines:
        checkpoint.problems.append(f"{count(session.damaged_lines, 'line')} of the transcript could not be read.")
    checkpoint.text = _markdown(checkpoint)
    return checkpoint


def _short(prompt: str) -> str:
    return f"Continue: {brief[1]}" if (brief := _BRIEF_TITLE.search(prompt)) else prompt


def _next_action(session: Session) -> str | None:
    ready = [task for state in ("in_progress", "open") for task in session.remaining if task.state == state]
    return headline(ready[0].text) if ready else None


def _from_top(path: str, root: Path | None) -> str:
    inside = root and Path(path).is_relative_to(root)
    return Path(os.path.relpath(path, root)).as_posix() if inside else path


def _sections(session: Session) -> list[Section]:
    plan = session.plan or (session.plan_path and f"Not read. If one was written, it is `{session.plan_path}`.")
    sections = [
        Section(title="Plan", text=plan, role="plan", path=session.plan_path or None),
        Section(title="Last prompts", text=_bullets(list(map(_short, session.prompts)))),
        Section(title="Last reply", text=session.reply if session.summary else ""),
    ]
    return [section for section in sections if section.text]


def _add_git_facts(checkpoint: Checkpoint, git: GitFacts) -> None:
    checkpoint.saved_at, checkpoint.worktree, checkpoint.commit = git.at, git.worktree, git.commit
    checkpoint.branch = git.branch if git.commit else git.branch or checkpoint.branch
    checkpoint.uncommitted, checkpoint.file_hashes = git.uncommitted, git.file_hashes
    checkpoint.files = list(dict.fromkeys([*checkpoint.files, *git.uncommitted]))


def _interrupted(calls: list[str]) -> Finding:
    return Finding(
        code="session-interrupted",
        severity="warning",
        message=f"The session ended in the middle of a tool call: {headline(calls[-1])}",
        advice="Check whether the call took effect; it may have been half done.",
        evidence=calls,
    )


def _markdown(checkpoint: Checkpoint) -> str:
    """What View full shows and the filter searches. The transcript itself may be of any size."""
    tasks = [f"[x] {text}" for text in checkpoint.completed] + [f"[ ] {task.text}" for task in checkpoint.remaining]
    checks = [f"`{run.check}`: {', '.join(filter(None, [run.result, run.detail]))}" for run in checkpoint.validation]
    parts = {
        "Goal": checkpoint.objective,
        "Summary": checkpoint.summary,
        "Tasks": "\n".join(f"- {task}" for task in tasks),
        "Checks": _bullets(checks),
        "Files": _bullets([f"`{path}`" for path in checkpoint.files]),
        "Unfinished tool calls": _bullets([call for finding in checkpoint.findings for call in finding.evidence]),
        **{section.title: section.text for section in checkpoint.sections},
    }
    return f"# {checkpoint.title}\n" + "".join(f"\n## {title}\n\n{text}\n" for title, text in parts.items() if text)


def _bullets(texts: list[str]) -> str:
    return "\n".join(f"- {indent(text, '  ').lstrip()}" for text in texts)
