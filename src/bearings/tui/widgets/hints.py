"""The line of keys at the foot of the main screen and of a dialog."""

from functools import lru_cache

from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from bearings.tui import keys
from bearings.tui.signs import KEY, muted

_GAP = Content("  ")
_WAYS_OUT = ("question_mark", "escape", "q")
_FIRST_TO_GO = ("ctrl+p", "slash", "d", "i", "v", "q", "enter", "right", "m", "a")


class Hints(Widget):
    """The keys that work just now. Each can be clicked. For want of room, those that show elsewhere go first.

    Textual's `Footer`, which the pages use, mounts a widget for each key. It cannot drop one, and when the keys change,
    as they do from row to row of the summary, it took seven times as long as this to redraw eight.
    """

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Hints.auto_links, False)
        self._shown: list[Binding] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed)

    def _bindings_changed(self, _screen: object) -> None:
        if self._active() != self._shown:
            self.refresh()

    def _active(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        return sorted(by_action.values(), key=lambda binding: binding.key in _WAYS_OUT)

    def render(self) -> Content:
        if self.screen.is_active:  # Under a dialog, Textual would ask that dialog which keys apply.
            self._shown = self._active()
        hints = {binding.key: _hint(binding) for binding in self._shown}
        room = self.size.width + len(_GAP)
        for key in (*_FIRST_TO_GO, *list(hints)[-2::-1]):
            if len(hints) > 1 and sum(len(_GAP) + hint.cell_length for hint in hints.values()) > room:
                hints.pop(key, None)
        return _GAP.join(hints.values())


@lru_cache(maxsize=256)
def _hint(binding: Binding) -> Content:
    key = Content.styled(binding.key_display or keys.spelled(binding), KEY)
    press = Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"})
    return (key + muted(f" {binding.description}")).stylize(press)
