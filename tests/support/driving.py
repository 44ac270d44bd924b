"""Driving the app as a person would, and reading what is on its screen."""

import asyncio
import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.worker import WorkerError

from bearings.tui.themes import ThemedApp

ENDLESS = "watch"
_THUMB = re.compile("[▁-▇]")


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        """Less the ends of scroll bars' thumbs, which are drawn as characters."""
        return [_THUMB.sub(" ", strip.text).rstrip() for strip in self.strips]

    @property
    def sidebar(self):
        """The lines of the main screen's list."""
        x, y, width, height = self.app.screen.entries.region
        return [strip.crop(x, x + width - 1).text for strip in self.strips[y : y + height]]

    @property
    def summary(self):
        """The lines of the main screen's summary, each without its indent."""
        x, y, width, height = self.app.screen.summary.content_region
        return [strip.crop(x, x + width - 1).text.strip() for strip in self.strips[y : y + height]]

    @property
    def highlighted(self):
        """The line that View full was opened at."""
        colour = self.app.get_css_variables()["block-cursor-background"]
        marked = [strip for strip in self.strips if any(_is_on(colour, part) for part in strip)]
        return " ".join(_THUMB.sub(" ", strip.text).strip() for strip in marked)

    @property
    def selected(self):
        """The title on the list's cursor."""
        return next(re.split(r"\s+[✓⚠✗?]", line[1:])[0].strip() for line in self.sidebar if line[0] in "▌▏")

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def notices(self):
        """The notifications raised so far, as one text."""
        return "\n".join(notice.message for notice in self.app._notifications)

    async def settle(self):
        """Wait until no worker is running and nothing is left to draw."""
        quiet = 0
        while quiet < 2 and self.app.is_running and not self.app._exit:
            seen = len(self.app.workers)
            await self.pilot.pause(0)
            busy = [worker for worker in self.app.workers if worker.group != ENDLESS]
            for worker in busy:
                try:
                    await worker.wait()
                except WorkerError:
                    await asyncio.sleep(0)
            unsettled = busy or seen != len(self.app.workers) or any(map(_has_work, self.app.screen_stack[-1:]))
            quiet = 0 if unsettled else quiet + 1

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.settle()

    async def click(self, text, *, times=1):
        """Click on the first place where `text` shows."""
        y, line = next(((y, line) for y, line in enumerate(self.lines) if text in line), (None, None))
        assert line is not None, f"{text!r} is not on the screen:\n{self.text}"
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y), times=times)
        await self.settle()

    def send(self, *kinds, at):
        """Mouse events as a terminal sends them: all at once, and by way of the app."""
        for kind in kinds:
            self.app.post_message(kind(None, *at, 0, 0, 1, False, False, False))

    async def command(self, words):
        """Run the palette's best match for `words`."""
        await self.press("ctrl+p")
        await self.type(words)
        await self.press("enter")

    async def until(self, condition):
        """Wait for something that no worker announces, such as a change seen by the watcher."""
        try:
            async with asyncio.timeout(20):
                while not condition():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It never happened. The screen:\n{self.text}") from None
        await self.settle()


def _is_on(colour, segment):
    return segment.style and segment.style.bgcolor and segment.style.bgcolor.name == colour.lower()


def _has_work(screen):
    return screen._callbacks or screen._layout_required or any(node.message_queue_size for node in screen.query("*"))


@asynccontextmanager
async def driving(app, size=(120, 36), **options):
    async with app.run_test(size=size, **options) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


class Host(ThemedApp):
    """Shows one screen in the app's look, and keeps what it was dismissed with in `results`."""

    def __init__(self, screen, theme=None):
        super().__init__(theme)
        self.hosted = screen
        self.results = []

    def on_mount(self):
        self.push_screen(self.hosted, self.results.append)
