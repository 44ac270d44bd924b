"""The floor: the least that a Textual app with a list can do."""

from textual.app import App
from textual.widgets import Footer, OptionList


class Floor(App):
    def compose(self):
        yield OptionList(*(f"row{number:04}" for number in range(1000)))
        yield Footer()


Floor().run()
