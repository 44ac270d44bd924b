"""Promoting a memory to CLAUDE.md: the offers with their reasons, then the diff to confirm."""

import re
from asyncio import to_thread
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from bearings.memory.offers import Offer
from bearings.model.display import one_line
from bearings.repo.project import Project
from bearings.resume.promote import Promotion, apply, offers, prepare
from bearings.tui.documents.document import Diff
from bearings.tui.failures import explained
from bearings.tui.markdown import prose
from bearings.tui.screens.frame import Dialog
from bearings.tui.signs import MUTED, muted
from bearings.tui.text import plain, shorten
from bearings.tui.widgets.picker import Menu
from bearings.tui.widgets.reader import Reader

_LONGEST_RULE = 180
_OLD_NAME = re.compile(r"^--- (.*)\n(?=\+\+\+ \1$)", re.MULTILINE)
"""No file is renamed, so each needs naming only once."""


class PromoteDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", show=False)]

    def __init__(self, project: Project) -> None:
        super().__init__("Promote a memory to CLAUDE.md", "See the diff")
        self._project = project
        self._note = Static(muted("Reading project memory…"), classes="note")
        self._offers = Menu()
        self._offered: list[Offer] = []

    def head(self) -> ComposeResult:
        yield self._note

    def body(self) -> ComposeResult:
        yield self._offers

    def on_mount(self) -> None:
        self._look()

    @work
    async def _look(self) -> None:
        with explained(self.refuse):
            self._show(await to_thread(offers, self._project))

    def _show(self, offered: list[Offer]) -> None:
        invitation = muted("Nothing is written until you have seen the diff.\n")
        self._note.update(invitation if offered else "Nothing in project memory calls for a place in CLAUDE.md.")
        self._offered = offered
        self._offers.set_options(map(_offer, offered)).action_first()
        self.accept_button.display = bool(offered)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "accept" or bool(self._offered)

    @on(OptionList.OptionSelected)
    def action_accept(self) -> None:
        def confirm(promotion: Promotion) -> None:
            self.open(PromotionDiff(offer, promotion), answered)

        def answered(written: bool | None) -> None:
            if written:
                self.app.notify(f"“{one_line(offer.name)}” is now in CLAUDE.md.", markup=False)
                self.leave()
            else:
                self._look()

        offer = self._offered[self._offers.highlighted or 0]
        self.complaint.say()
        self.write(partial(prepare, self._project, offer), confirm)


class PromotionDiff(Dialog[bool]):
    AUTO_FOCUS = "Reader"
    # Not Enter: the key that opened the diff must not be able to confirm it unread.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "accept", "Write"), Binding("n", "back", show=False)]

    def __init__(self, offer: Offer, promotion: Promotion) -> None:
        super().__init__(f"Promote “{offer.name}”?", "Write both files")
        self._promotion = promotion

    def body(self) -> ComposeResult:
        yield Reader(Diff(shorten(_OLD_NAME.sub("", self._promotion.diff))))

    def action_accept(self) -> None:
        self.write(partial(apply, self._promotion), lambda _: self.leave(True))


def _offer(offer: Offer) -> Content:
    rule = prose(one_line(offer.text).removeprefix("- ")).truncate(_LONGEST_RULE, ellipsis=True)
    return Content("\n").join([plain(offer.name, "bold"), rule, plain(f"Why: {offer.reason}", MUTED)])
