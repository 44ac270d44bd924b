"""A checkout's facts, each gathered when first needed and then shared by every entry and thread."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar, cast

from bearings.repo import disk, edits, history
from bearings.repo.git import Root, read_config, subsections
from bearings.repo.gitdir import small_file
from bearings.repo.project import Project, Worktree
from bearings.repo.refs import Refs, read_refs

_P = ParamSpec("_P")
_T = TypeVar("_T")

_RECENT_ANSWERS = 48


class Checkout:
    """A repository at one moment: make a new one when it changes. Whatever asks git may raise `GitError`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._lock = threading.Lock()
        self._lasting: dict[Hashable, Future[object]] = {}
        # Answers about one commit can be large, and a long list of entries asks for many.
        self._recent: OrderedDict[Hashable, Future[object]] = OrderedDict()

    def ask(self, question: Callable[Concatenate[Root, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """`question(root, *args)`, remembered for a while. The answer is shared: leave it as it is."""
        key = (question, args, tuple(kwargs.items()))
        return self._once(self._recent, key, lambda: question(self.project.root, *args, **kwargs))

    def start(self, gather: Callable[..., object], *args: object) -> None:
        """Begin `gather(*args)`, which asks this checkout, so that git is at work before its answer is needed."""
        threading.Thread(target=_quietly, args=(gather, *args), name="git").start()

    def start_early(self) -> None:
        """Begin on what nearly every assessment needs, while its entry is still being read."""
        if self.project.worktrees:
            self.start(self.uncommitted, self.project.worktrees[0])
            self.start(lambda: self.refs)

    @property
    def config(self) -> dict[str, str]:
        return self._once(self._lasting, "config", lambda: read_config(self.project.root))

    @property
    def refs(self) -> Refs:
        return self._once(self._lasting, "refs", lambda: read_refs(self.project.root, self.config))

    @property
    def shallow_edge(self) -> frozenset[str]:
        """The commits at which a shallow clone's history is cut off."""
        path = (self.project.common_dir or self.project.root) / "shallow"
        return self._once(self._lasting, "shallow", lambda: frozenset(small_file(path, 1 << 20).split()))

    @property
    def fetches_every_branch(self) -> bool:
        return all("*" in refspec for refspec in subsections(self.config, "remote", "fetch").values())

    def head(self, worktree: Worktree) -> str | None:
        branch = self.refs.find(worktree.branch)
        return branch.tip if branch and not branch.remote else worktree.detached_at

    def uncommitted(self, worktree: Worktree) -> dict[str, edits.Edit]:
        return self._status(worktree)[0]

    def uncommitted_digest(self, worktree: Worktree) -> bytes:
        """It is taken before anyone can have read one of those files, so no later edit hides behind it."""
        return self._status(worktree)[1]

    def reflog(self, worktree: Worktree) -> list[history.Move]:
        """Where its HEAD has been, newest first."""
        return self._once(self._lasting, ("reflog", worktree), lambda: history.reflog(worktree.path, "HEAD"))

    def made_here(self, sha: str, worktree: Worktree) -> bool:
        return any(move.sha == sha and move.why.startswith("commit") for move in self.reflog(worktree))

    def contains(self, tip: str, sha: str) -> bool:
        return self.ask(history.span, sha, tip).is_descent

    def _status(self, worktree: Worktree) -> tuple[dict[str, edits.Edit], bytes]:
        def gather() -> tuple[dict[str, edits.Edit], bytes]:
            edited = edits.uncommitted(worktree.path, self.config)
            return edited, disk.digest_of(worktree.path, edited.values())

        return self._once(self._lasting, worktree, gather)

    def _once(self, answers: dict[Hashable, Future[object]], key: Hashable, gather: Callable[[], _T]) -> _T:
        """Whoever asks first gathers; the others wait for that answer, or that failure."""
        mine: Future[object] = Future()
        with self._lock:
            answer = answers.setdefault(key, mine)
            if answers is self._recent:
                self._recent.move_to_end(key)
                if len(self._recent) > _RECENT_ANSWERS:
                    self._recent.popitem(last=False)
        if answer is mine:
            try:
                mine.set_result(gather())
            except BaseException as error:
                mine.set_exception(error)
        return cast("_T", answer.result())


def _quietly(gather: Callable[..., object], *args: object) -> None:
    with suppress(Exception):  # The failure is remembered, and raised for whoever wants the answer.
        gather(*args)
