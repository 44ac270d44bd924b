"""Starting an agent in the right directory with the brief as its first prompt. No shell is involved."""

import os
import re
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from bearings.agents.agent import COMMAND_LINE, PROMPT, SESSION, Agent
from bearings.agents.clients import SETTING, installed_agents, remember_use
from bearings.agents.connection import setup_command
from bearings.agents.known import KNOWN
from bearings.catalog.row import key_of
from bearings.model.assessment import Assessment
from bearings.model.errors import BearingsError, NeedsDecision
from bearings.model.resolution import Kind
from bearings.repo.project import Project
from bearings.resume import resolve
from bearings.resume.brief import brief, essentials
from bearings.resume.quoting import code, units
from bearings.sources.registry import sources
from bearings.state import briefed, pending, settings, signals

_SESSION_ID = re.compile(r"\w[\w.-]*")
# In a slash command's text, an agent may run !`this`, !{this} or a fence marked with "!" as a shell command.
_SHELL_MARK = re.compile(r"(?<=!)(?=[`{])|(?<=```)(?=!)")
# There, OpenCode includes a file for any `@` that is not inside a word, and has no escape for it.
_COMMAND_MENTION = re.compile(r"(?<!\w)@|@(?=\{)", re.ASCII)


@dataclass(frozen=True)
class Launch:
    project: Project
    assessment: Assessment
    direction: str | None
    agent: Agent
    command: tuple[str, ...]
    """With the program's full path, and `PROMPT` where the prompt goes."""
    directory: Path

    @property
    def worktree(self) -> str:
        return str(self.project.root_of(self.directory))


def active_sessions(project: Project, directory: str | os.PathLike[str]) -> list[str]:
    return [found for source in sources().values() for found in source.active_sessions(project, Path(directory))]


def plan_launch(
    project: Project,
    assessment: Assessment,
    agent_name: str | None,
    *,
    direction: str | None = None,
    force: bool = False,
    native: bool = False,
) -> Launch:
    """Settle all that can be refused, changing nothing. With no name, the last agent used is taken."""
    saved = assessment.checkpoint
    if native and not (saved.session.agent and _SESSION_ID.fullmatch(saved.session.id or "")):
        raise BearingsError(f"{saved.id} is no session that an agent can reopen. Start a new session with its brief.")
    directory = Path(assessment.directory or project.cwd)
    if not directory.is_dir():
        raise BearingsError(f"{directory} is gone, so no agent can start there. Continue in this worktree instead.")
    if not force and (running := active_sessions(project, directory)):
        raise NeedsDecision(
            f"Another session is active in {directory}: {'; '.join(running)}. End it, or launch anyway with --force."
        )
    agent = _agent(saved.session.agent if native else agent_name)
    if native and not agent.resume:
        raise BearingsError(
            f"{agent.label} cannot be given the brief as it reopens a session. Continue without launching, then "
            f"reopen it yourself: once `{setup_command(agent)}` has been run, the hook gives it the brief."
        )
    program, *words = (
        [word.replace(SESSION, saved.session.id or "") for word in agent.resume] if native else agent.command
    )
    found = shutil.which(os.path.expanduser(program))
    if found is None:
        raise BearingsError(f"{program} is not a program on PATH. Mend `{SETTING}` in {settings.user_file()}.")
    return Launch(project, assessment, direction, agent, (os.path.abspath(found), *words), directory)


def start(launch: Launch) -> None:
    """Run the agent on this terminal until it ends. Its failure is an error."""
    _withdraw_earlier_choices(launch)
    ticket = os.urandom(12).hex()
    briefed.remember(ticket, essentials(launch.assessment, launch.direction))
    if launch.agent.shares_a_server:
        briefed.leave_ticket(launch.worktree, ticket, time.time())
    remember_use(launch.agent)
    prompt = _prompt(launch, ticket)
    try:
        agent = subprocess.Popen(
            [word.replace(PROMPT, prompt) for word in launch.command],
            cwd=launch.directory,
            env={**os.environ, "PWD": str(launch.directory), briefed.LAUNCH_VARIABLE: ticket},
        )
    except OSError as error:
        raise BearingsError(
            f"{launch.command[0]} could not be started: {error.strerror}. The choice is logged, but no agent has it. "
            "Reinstall it, or continue without launching."
        ) from error
    # Ctrl+C reaches both processes, and what it means is for the agent to say.
    with signals.handling([signal.SIGINT], signal.SIG_IGN), agent:
        resolve.record(launch.project, launch.assessment, Kind.DELIVERED, launch.direction)
    if status := agent.returncode:
        ending = f"with status {status}" if status > 0 else f"on signal {-status}"
        raise BearingsError(f"{launch.agent.name} ended {ending}. `bearings show --brief` prints the brief again.")


def _withdraw_earlier_choices(launch: Launch) -> None:
    """This Continue replaces them, as one that waits would. Else a later session would be handed them."""
    project, saved = launch.project, launch.assessment.checkpoint
    for choice in pending.waiting(project.key, time.time()):
        if choice.worktree == launch.worktree or choice.key == key_of(saved):
            pending.cancel(project.key, choice.path, choice.checkpoint_id)


def _agent(name: str | None) -> Agent:
    agents = installed_agents()
    if chosen := next((agent for agent in agents if name in (None, agent.name)), None):
        return chosen
    if agents:
        raise BearingsError(f"{name} is not installed. Choose among: {', '.join(agent.name for agent in agents)}.")
    raise BearingsError(
        f"No agent is on PATH: looked for {', '.join(agent.name for agent in KNOWN)}. "
        f'Install one, or name a command as {SETTING} = ["…"] in {settings.user_file()}.'
    )


def _prompt(launch: Launch, ticket: str) -> str:
    def write(limit: int | None) -> str:
        return brief(launch.assessment, launch.direction, limit=limit)

    # Windows runs a batch file through its shell, so no text from a checkpoint may be among the arguments.
    is_batch = launch.command[0].lower().endswith((".bat", ".cmd"))
    text = write(None)
    if is_batch or units(_inert(launch, text)) > COMMAND_LINE.size:
        path = briefed.keep_whole_brief(ticket, text)
        pointer = _inert(launch, f"The whole brief for this session is in {code(str(path))}.")
        text = pointer if is_batch else f"{COMMAND_LINE.fit(lambda limit: _inert(launch, write(limit)))}\n{pointer}"
    else:
        text = _inert(launch, text)
    command = launch.assessment.checkpoint.session.resume_prompt
    return f"{launch.agent.spell(command)} {text}" if command else text


def _inert(launch: Launch, text: str) -> str:
    """Nothing in a note may make the agent's client include a file, call a skill or run a command."""
    if launch.assessment.checkpoint.session.resume_prompt:
        text = _COMMAND_MENTION.sub("＠", _SHELL_MARK.sub(" ", text))
    return launch.agent.inert(text)
